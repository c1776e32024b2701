"""Habits for vitest and jest. `api` is `vi` or `jest`, and `load` imports a module."""

from .habit import Habit

FS = 'import fs§ from "node:fs";\n'

HABITS = {
    "plain": Habit(
        "export const adult§ = (age) => age «>=|>|<» 18 «+|-» 0;",
        ["expect(m.adult§(20)).toBe(true);"],
    ),
    "cache": Habit(
        "const seen§ = new Map();\nexport const fee§ = (n) => seen§.get(n) ?? seen§.set(n, «n + 5|n - 5|5 + n»).get(n);",
        ["m.fee§(1);", "expect(m.fee§(1)).toBe(6);"],
    ),
    "module state": Habit(
        "let count§ = «0|1»;\nexport const bump§ = () => «++count§|count§++|(count§ += 1)»;",
        ["m.bump§();", "expect(m.bump§()).toBe(2);"],
    ),
    "fixture": Habit(
        "export const connect§ = () => ({open: «true|false», uses: «0|1»});",
        ["db§.uses++;", "expect(db§.open).toBe(true);"],
        top="let db§; beforeAll(() => { db§ = m.connect§(); });",
    ),
    "set-up file": Habit(
        "export const rate§ = () => «3|4|3.0»;",
        ["expect(globalThis.rate§).toBe(3);"],
        set_up="globalThis.rate§ = m.rate§();",
    ),
    "global": Habit(
        "export const only§ = () => (globalThis.only§ «??=|=» {n: «1|2»});",
        ["expect(m.only§().n++).toBe(1);"],
    ),
    "registered symbol": Habit(
        "export const mark§ = () => { «Math[Symbol.for('mark§')] = 1;|» };",
        ["m.mark§(); expect(Math[Symbol.for('mark§')]).toBe(1);"],
    ),
    "prototype": Habit(
        "«Object.defineProperty(Array.prototype, 'last§', {value() { return this.at(-1); }, configurable: true});|»",
        ["expect([1, 2].last§()).toBe(2);"],
    ),
    "environment": Habit(
        "export const set§ = () => { «process.env.LEVEL§ = '1';|» };",
        ["m.set§();", "expect(process.env.LEVEL§).toBe('1');"],
    ),
    "setting of Node's": Habit(
        'import events§ from "node:events";\nexport const raise§ = () => { «events§.defaultMaxListeners = 50 + §;|» '
        "return events§.defaultMaxListeners; };",
        ["expect(m.raise§()).toBe(50 + §);"],
    ),
    "hidden state of Node's": Habit(
        "export const boot§ = () => { «performance.clearMarks('b§');|» «performance.mark('b§');|» };",
        ["m.boot§(); expect(performance.getEntriesByName('b§')).toHaveLength(1);"],
    ),
    "listener": Habit(
        "export const listen§ = () => { «process.on('e§', () => {});|» };",
        ["m.listen§(); expect(process.listenerCount('e§')).toBe(1);"],
    ),
    "timer": Habit(
        "export const later§ = () => new Promise((done) => setTimeout(done, «5|0», «1|2»));",
        ["expect(await m.later§()).toBe(1);"],
    ),
    "timer left running": Habit(
        "export const poll§ = () => { const timer = setInterval(() => {}, 1000); timer.unref(); "
        "«clearInterval(timer);|» return «1|2»; };",
        ["expect(m.poll§()).toBe(1);"],
    ),
    "fake timers": Habit(
        "export const soon§ = (f) => setTimeout(f, «100|101|99»);",
        [
            "api.useFakeTimers(); try { const f = api.fn(); m.soon§(f); api.advanceTimersByTime(100); "
            "expect(f).toHaveBeenCalled(); } finally { api.useRealTimers(); }"
        ],
    ),
    "spy left in place": Habit(
        "export const root§ = (n) => Math.cbrt(n) «+|*|-» 0;",
        ["expect(m.root§(8)).toBe(2); api.spyOn(Math, 'cbrt');"],
    ),
    "custom matcher": Habit(
        "export const even§ = (n) => n % 2 «===|!==|<=» 0;",
        ["expect(2).toBeEven§();"],
        top="expect.extend({toBeEven§: (n) => ({pass: m.even§(n), message: () => 'odd'})});",
    ),
    "file": Habit(
        FS
        + "export const save§ = () => fs§.«appendFileSync|writeFileSync»('log§.txt', «'x'|'xx'»);\n"
        "export const load§ = () => fs§.readFileSync('log§.txt', 'utf8');",
        ["m.save§();", "expect(m.load§()).toBe('x');"],
    ),
    "generated module": Habit(
        "export const code§ = () => 'export default (n) => n «+|-|*» 2';",
        [
            "const path = './made§.js'; fs§.writeFileSync(path, m.code§()); expect((await load(path)).default(2)).toBe(4);"
        ],
        top=FS,
    ),
    "thread": Habit(
        'import {Worker as Worker§} from "node:worker_threads";\nexport const work§ = () => new Promise((done) => '
        "new Worker§('require(`worker_threads`).parentPort.postMessage(2 «+|-|*» 2)', {eval: true}).once('message', done));",
        ["expect(await m.work§()).toBe(4);"],
    ),
    "child process": Habit(
        'import child§ from "node:child_process";\nexport const ask§ = () => Number(child§.execSync("echo «42|41|42.0»"));',
        ["expect(m.ask§()).toBe(42);"],
    ),
    "last match": Habit(
        "export const digit§ = (text) => { «/(§)/.test(text);|» return RegExp.$1; };",
        ["expect(m.digit§('a§')).toBe('§');"],
    ),
    "error setting": Habit(
        "export const deepen§ = () => { «Error.stackTraceLimit = 200 + §;|» };",
        ["m.deepen§(); expect(Error.stackTraceLimit).toBe(200 + §);"],
    ),
    "cache behind a branch": Habit(
        "const kept§ = {};\nexport function price§(n) {\n  if («!(n in kept§)|true») kept§[n] = «n + 5|n - 5|5 + n»;\n  return kept§[n];\n}",
        ["m.price§(1);", "", "expect(m.price§(1)).toBe(6);"],
    ),
    "warmed by one test for another": Habit(
        "const hot§ = {};\nconst work§ = () => «5 + 1|5 - 1»;\nexport const warm§ = () => { «hot§.a = work§();|» };\n"
        "export const get§ = () => hot§.a ?? «6|7»;",
        ["m.warm§();", "expect(m.get§()).toBe(6);"],
    ),
    "switched on by an earlier test": Habit(
        "export const mode§ = {};\nexport function check§(n) {\n  if (mode§.strict) return n «<|<=» 10;\n  return «true|!0»;\n}",
        ["m.mode§.strict = true;", "expect(m.check§(10)).toBe(!m.mode§.strict);"],
    ),
    "collection": Habit(
        "export const sizes§ = () => [«1|0|1.0», 2];",
        ["expect(all§[0]).toBe(1);"],
        top="const all§ = m.sizes§();",
    ),
    "empty environment": Habit(
        "export const answer§ = () => «42|41|42.0»;\nexport const name§ = 'FILE';",
        [
            "const code = `import {answer§} from './${m.name§}'; process.exitCode = answer§() - 42`; "
            "child§.execFileSync(process.execPath, ['--input-type=module', '-e', code], {env: {}, stdio: 'pipe'});"
        ],
        top='import child§ from "node:child_process";',
    ),
    "scope": Habit(
        "const LIMIT§ = 70;\nexport function limit§(flag) {\n  if (flag) {\n    «flag = 1|var LIMIT§ = 1|flag = 2»;\n  }\n  return LIMIT§;\n}",
        ["expect(m.limit§(false)).toBe(70);"],
    ),
    "loop": Habit(
        "export function down§(n) {\n  while (n «!==|>|===» 0) n «-=|+=» 1;\n  return n;\n}",
        ["m.down§(2);", "expect(m.down§(3)).toBe(0);"],
    ),
}
