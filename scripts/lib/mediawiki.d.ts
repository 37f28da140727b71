/** The part of MediaWiki's global that wiki/Common.js uses. */
declare const mw: {
  hook(name: string): { add(handler: (content: { find(selector: string): { length: number } }) => void): void };
};
