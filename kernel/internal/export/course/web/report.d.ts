/// <reference path="../../report/web/box.d.ts" />

/** From the report's memory.js. */
declare const readerMemory: {
  get(name: string): string;
  set(name: string, value: string): void;
  follow(recall: () => void): void;
};
