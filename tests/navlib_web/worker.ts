// Runs the conformance cases in a browser's worker, where no import map applies.
import type * as Navlib from 'navlib';

import { answers } from './cases.js';

const navlib = await import(new URL('node_modules/navlib/index.js', import.meta.url).href) as typeof Navlib;
postMessage(await answers(navlib, async file => new Uint8Array(await (await fetch(file)).arrayBuffer())));
