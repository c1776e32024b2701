"""Writes FILE.error beside each file that Python cannot compile."""

import sys
import traceback
import warnings
from pathlib import Path

warnings.simplefilter("ignore")
for name in sys.argv[1:]:
    try:
        compile(Path(name).read_bytes(), name, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        message = "".join(traceback.format_exception_only(type(error), error))
        Path(name + ".error").write_text(message, encoding="utf-8", errors="replace")
