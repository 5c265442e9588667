/** Whether a form's `dirtyFields`, or one branch of them, marks any field as changed. */
export const isMarked = (marks: unknown): boolean =>
  typeof marks === 'object' && marks !== null
    ? Object.values(marks).some(isMarked)
    : marks === true;
