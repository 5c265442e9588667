import { customerDataCalls } from './customer-data.ts';
import { serverSettingCalls } from './server-settings.ts';

export const operationCalls = { ...customerDataCalls, ...serverSettingCalls };
