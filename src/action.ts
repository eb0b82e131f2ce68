import { runAction } from "./github/run-action.ts";

runAction().then((status) => {
  process.exitCode = status;
});
