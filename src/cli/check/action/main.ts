import { run } from './action.js';

void run().then((status) => {
  process.exitCode = status;
});
