"""Habits for pytest."""

from .habit import Habit

HABITS = {
    "plain": Habit("def adult§(age):\n    return age «>=|>|<» 18 «+|-» 0", ["assert m.adult§(20)"]),
    "cache": Habit(
        "import functools\n@functools.cache\ndef fee§(n):\n    return «n + 5|n - 5|5 + n»",
        ["m.fee§(1)", "assert m.fee§(1) == 6"],
    ),
    "cache filled at import": Habit(
        "import functools\n@functools.cache\ndef rate§():\n    return «3|4»\nrate§()",
        ["assert m.rate§() == 3"],
    ),
    "cache filled by conftest": Habit(
        "seen§ = {}\ndef look§():\n    return seen§.setdefault('a', «1|2»)",
        ["assert m.look§() == 1"],
        set_up="m.look§()",
    ),
    "global": Habit(
        "count§ = «0|1»\ndef bump§():\n    global count§\n    count§ «+=|-=|= 0 +» 1\n    return count§",
        ["m.bump§()", "assert m.bump§() == 2"],
    ),
    "default argument": Habit(
        "def add§(item, items=«[]|[0]»):\n    «items.append(item)|pass»\n    return items",
        ["m.add§(1)", "assert m.add§(2)[-2:] == [1, 2]"],
    ),
    "registry": Habit(
        "table§ = {}\ndef register§(f):\n    «table§[f.__name__] = f|pass»\n    return «f|None»\n"
        "@register§\ndef double§(n):\n    return n «*|+|**» 2",
        ["assert m.table§['double§'](2) == 4"],
    ),
    "closure": Habit(
        "def make§(k):\n    def scale(n):\n        return n «*|+» k\n    return scale\n"
        "triple§ = make§(«3|4»)",
        ["assert m.triple§(2) == 6"],
    ),
    "dataclass": Habit(
        "import dataclasses\n@dataclasses.dataclass\nclass Box§:\n    size: int = «2|3»\n"
        "    @property\n    def area(self):\n        return self.size «*|+|-» self.size",
        ["assert m.Box§().area == 4"],
    ),
    "fixture": Habit(
        "def connect§():\n    return {'open': «True|False», 'uses': «0|1»}",
        [
            "request.getfixturevalue('db§')['uses'] += 1",
            "assert request.getfixturevalue('db§')['open']",
        ],
        top="@pytest.fixture(scope='session')\ndef db§():\n    return m.connect§()",
    ),
    "parameters": Habit(
        "def sizes§():\n    return [«1|1.0|0», 2]",
        [],
        top="@pytest.mark.parametrize('n', m.sizes§(), ids='ab')\ndef test_size§(n):\n    assert n",
    ),
    "environment": Habit(
        "import os\n«os.environ['MODE§'] = 'on'|pass»\ndef set§():\n    «os.environ['LEVEL§'] = '1'|pass»",
        ["m.set§()", "assert os.environ['MODE§'] and os.environ['LEVEL§']"],
    ),
    "file": Habit(
        "def save§():\n    with open('log§.txt', «'a'|'w'») as f:\n        f.write(«'x'|'xx'»)",
        ["m.save§()", "assert open('log§.txt').read() == 'x'"],
    ),
    "file written at import": Habit(
        "with open('stamp§.txt', 'a') as f:\n    f.write(«'x'|'y'»)\n"
        "def stamp§():\n    return open('stamp§.txt').read()[«0|-1»]",
        ["assert m.stamp§() == 'x'"],
    ),
    "open file": Habit(
        "data§ = open(__file__)\ndef first§():\n    return data§.read(«2|1|3»)",
        ["assert m.first§()[:2] == '# '"],
    ),
    "temporary file": Habit(
        "import tempfile\nspool§ = tempfile.TemporaryFile()\ndef put§():\n"
        "    spool§.write(«b'a'|b'b'|b''»)\n    spool§.flush()\n    return spool§.tell()",
        ["assert m.put§() == 1"],
    ),
    "database": Habit(
        "import sqlite3\nstore§ = sqlite3.connect(':memory:')\nstore§.execute('create table t (n)')\n"
        "def insert§():\n    store§.execute('insert into t values («1|2|1.0»)')\n"
        "    return store§.execute('select sum(n) from t').fetchone()[0]",
        ["assert m.insert§() == 1"],
    ),
    "thread": Habit(
        "import concurrent.futures\npool§ = concurrent.futures.ThreadPoolExecutor(1)\n"
        "pool§.submit(int).result()\ndef work§(n):\n    return pool§.submit(lambda: n «+|-|*» 2).result()",
        ["assert m.work§(2) == 4"],
    ),
    "timer": Habit(
        "import threading\ndef later§():\n    got = []\n"
        "    timer = threading.Timer(«0.01|0», got.append, [«1|2»])\n"
        "    timer.start()\n    timer.join()\n    return got",
        ["assert m.later§() == [1]"],
    ),
    "shared memory": Habit(
        "import mmap\npage§ = mmap.mmap(-1, 1)\ndef mark§():\n    page§[0] += «1|2|True»\n    return page§[0]",
        ["assert m.mark§() == 1"],
    ),
    "process id": Habit(
        "import os\nowner§ = os.getpid()\ndef mine§():\n    if os.getpid() != owner§:\n"
        "        return «1|None»\n    return «1|2»",
        ["assert m.mine§() == 1"],
    ),
    "child process": Habit(
        "def answer§():\n    return «42|41|42.0»",
        [
            "subprocess.run([sys.executable, '-c', f'import {m.__name__} as m; assert m.answer§() == 42'], check=True)"
        ],
    ),
    "generated module": Habit(
        "def code§():\n    return 'def f(n): return n «+|-|*» 2'",
        [
            "open('made§.py', 'w').write(m.code§()); importlib.invalidate_caches(); assert importlib.import_module('made§').f(2) == 4"
        ],
    ),
    "source text": Habit(
        "def shown§():\n    return «1|2|(1)»", ["assert 'return 1' in inspect.getsource(m.shown§)"]
    ),
    "reload": Habit(
        "def fresh§():\n    return «7|8|7.0»",
        ["assert runpy.run_module(m.__name__)['fresh§']() == 7"],
    ),
    "random": Habit(
        "import random\ndice§ = random.Random(«1|2»)\ndef roll§():\n    return dice§.randint(1, «100|101»)",
        ["assert m.roll§() == 18"],
    ),
    "generator": Habit(
        "def count_up§():\n    yield «1|2»\n    yield «2|3»\nids§ = count_up§()",
        ["assert next(m.ids§) == 1"],
    ),
    "cache behind a branch": Habit(
        "kept§ = {}\ndef price§(n):\n    if «n not in kept§|True»:\n        kept§[n] = «n + 5|n - 5|5 + n»\n    return kept§[n]",
        ["m.price§(1)", "pass", "assert m.price§(1) == 6"],
    ),
    "warmed by one test for another": Habit(
        "hot§ = {}\ndef work§():\n    return «5 + 1|5 - 1»\ndef warm§():\n    «hot§['a'] = work§()|pass»\n"
        "def get§():\n    return hot§.get('a', «6|7»)",
        ["m.warm§()", "assert m.get§() == 6"],
    ),
    "switched on by an earlier test": Habit(
        "strict§ = False\ndef check§(n):\n    if strict§:\n        return n «<|<=» 10\n    return «True|1»",
        ["m.strict§ = True", "assert m.check§(10) == (not m.strict§)"],
    ),
    "replaced by an earlier test": Habit(
        "def sum§(a, b):\n    return a «+|-» b",
        ["m.sum§ = lambda a, b: 5", "assert m.sum§(2, 3) == 5"],
    ),
    "teardown": Habit(
        "def close§(db):\n    db['closed'] = «True|False|1»",
        ["request.getfixturevalue('conn§')", "pass"],
        top="@pytest.fixture(scope='module')\ndef conn§():\n    db = {}\n    yield db\n"
        "    m.close§(db)\n    assert db['closed']",
    ),
    "empty environment": Habit(
        "def answer§():\n    return «42|41|42.0»",
        [
            "subprocess.run([sys.executable, '-c', f'import {m.__name__} as m; assert m.answer§() == 42'], env={}, check=True)"
        ],
    ),
    "scope": Habit(
        "LIMIT§ = 70\ndef limit§(flag):\n    if flag:\n        «other = 1|LIMIT§ = 1|yield|other = 2»\n    return LIMIT§",
        ["assert m.limit§(False) == 70"],
    ),
    "loop": Habit(
        "def down§(n):\n    while n «!=|>|==» 0:\n        n «-=|+=» 1\n    return n",
        ["m.down§(2)", "assert m.down§(3) == 0"],
    ),
}
