// tsc fails on an expected error that does not come, so this shows that the types refuse as well as accept.
import type { Widget } from "./example.com/widget_v1.js";
import type { ExampleOrgV1Record } from "./index.js";

const head = { apiVersion: "example.com/v1", kind: "Widget", metadata: { name: "w" } } as const;

export const good: Widget = {
  ...head,
  spec: { size: 1, mode: "s|ow", modes: ["a"], port: "http", note: null, open: { known: 1, other: "x" }, "ab.c": { four: "4" } },
};
export const record: ExampleOrgV1Record.Record = { apiVersion: "example.org/v1", kind: "Record", metadata: {}, data: { a: "b" } };

// @ts-expect-error size is required
export const incomplete: Widget = { ...head, spec: { mode: "fast" } };
// @ts-expect-error slow is not in the enum
export const wrongValue: Widget = { ...head, spec: { size: 1, mode: "slow" } };
// @ts-expect-error there is no such field
export const misspelt: Widget = { ...head, spec: { size: 1, mode: "fast", prot: 1 } };
