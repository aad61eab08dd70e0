import { numpyModule } from './module';
import { ndarrayType } from './types';

/** The names that work after `np.` and after an array. */
export function numpyCompletions(): { module: string[]; array: string[] } {
  return { module: [...numpyModule.members.keys()], array: [...ndarrayType.members.keys()] };
}
