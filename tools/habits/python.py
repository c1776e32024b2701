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
}
