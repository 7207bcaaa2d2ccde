"""Plant every slip in every solution, and report what the tutor says that has not been reviewed.

    python -m tests.tools.slips [NN ...] [--accept]

Read each name that it lists against its line. If all are true, `--accept` records them.
"""

import json
import sys
from collections import Counter

from tests.helpers.marking import UNITS
from tests.helpers.planted import REVIEWED, lines_blamed, objection, slips_of, true_names
from tutor_svd._engine.strictness import strict_diagnosis


def main(arguments):
    numbers = [argument for argument in arguments if argument != "--accept"]
    reviewed, counts = true_names(), Counter()
    for unit in (unit for unit in UNITS if not numbers or unit[:2] in numbers):
        for slip in slips_of(unit):
            verdict = slip.verdict()
            if verdict.solved:
                continue
            counts["fail"] += 1
            counts["get their line"] += slip.line in lines_blamed(verdict)
            counts["get a name or their line"] += bool(
                verdict.mistake or slip.line in lines_blamed(verdict)
            )
            if reason := objection(slip, verdict, reviewed):
                counts["objections"] += 1
                print(f"{slip.exercise}, line {slip.line}: {slip.written}\n    {reason}")
                if verdict.mistake and "--accept" in arguments:
                    ids = reviewed.setdefault(slip.exercise, {}).setdefault(slip.kind, [])
                    ids[:] = sorted({*ids, verdict.mistake.id})
    if "--accept" in arguments:
        rows = (f' "{name}": {json.dumps(kinds)}' for name, kinds in reviewed.items())
        REVIEWED.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")
    print(", ".join(f"{count} {what}" for what, count in counts.items()))


if __name__ == "__main__":
    with strict_diagnosis():
        main(sys.argv[1:])
