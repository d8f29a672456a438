// The program of the pool's workers that count traces. It is apart from js/run/worker.ts so that it
// loads on demand.

import { Monitor } from "../../base/monitor.js";
import { serve } from "../../run/serve.js";
import { type CountSpec, countTraces } from "./count.js";

serve((spec: CountSpec, onProgress) => countTraces(spec, new Monitor({ onProgress })));
