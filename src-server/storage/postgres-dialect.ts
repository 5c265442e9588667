import {
  type BinaryOperationNode,
  OperatorNode,
  PostgresDialect,
  PostgresQueryCompiler,
  PrimitiveValueListNode,
  type QueryCompiler,
} from 'kysely';

const LONG_LIST = 20;

/** A long `in` list goes as one array, which both ends handle much faster than its parameters. */
class Compiler extends PostgresQueryCompiler {
  protected override visitBinaryOperation(node: BinaryOperationNode): void {
    const { leftOperand, operator, rightOperand: list } = node;
    const isIn = OperatorNode.is(operator) && operator.operator === 'in';
    if (!isIn || !PrimitiveValueListNode.is(list) || list.values.length < LONG_LIST)
      return super.visitBinaryOperation(node);
    this.visitNode(leftOperand);
    this.append(' = any (');
    this.appendValue(list.values);
    this.append(')');
  }
}

export class TeamDialect extends PostgresDialect {
  override createQueryCompiler(): QueryCompiler {
    return new Compiler();
  }
}
