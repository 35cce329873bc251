// `fingerpost/query`: reading a published map, in Node or in a browser. Each name here is a promise to users.
export { type Day, today } from '../model/day.ts';
export { FingerpostError } from '../model/diagnostic.ts';
export type { Manifest, Page, Row, Table } from '../model/format.ts';
export { openMap, type PublishedMap } from './map.ts';
export type { Reader } from './reader.ts';
export type { Route, RouteOptions, Suggestion } from './router/result.ts';
export { route } from './router/route.ts';
export { urlReader } from './url-reader.ts';
export type { Reply } from './walk/reply.ts';
export { type Walker, walkerOf } from './walk/walker.ts';
