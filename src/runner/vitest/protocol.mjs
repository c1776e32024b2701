// What the server and its workers tell each other, beside vitest's own messages.

/**
 * @typedef {object} Task
 * @property {boolean} guarded The worker may be used again, so the file must keep to the allow-list.
 * @property {string} file
 * @property {import("../common/events.cjs").Watching} watching
 * @property {boolean} bail
 * @property {boolean} [globals] vitest's own interface is global.
 * @property {string} [pattern] For the names of the tests to run.
 * @property {Record<string, string>} planted The hash of each target that is not clean.
 */

/** The exit status of a guarded worker whose file was about to go beyond the allow-list. */
export const EXIT_UNLISTED = 113;
