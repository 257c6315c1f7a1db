import { operation, operations } from '../operation/define.ts';
import {
  createSchedule,
  deleteSchedule,
  disableSchedule,
  enableSchedule,
  listSchedules,
  updateSchedule,
} from './manage.ts';
import * as schemas from './schemas.ts';

export const scheduleOperations = operations({
  'schedules.create': operation('anyone', schemas.create, createSchedule),
  'schedules.list': operation('anyone', schemas.list, listSchedules),
  'schedules.update': operation('anyone', schemas.update, updateSchedule),
  'schedules.enable': operation('anyone', schemas.byId, enableSchedule),
  'schedules.disable': operation('anyone', schemas.byId, disableSchedule),
  'schedules.delete': operation('anyone', schemas.byId, deleteSchedule),
});
