"""Compare the odds with simulated play, and time the slowest questions: `python -m benchmarks.odds [PLAYS]`."""

import json
import sys
import time

from tests.odds import BRAWL, CASES, DUEL, MORE_CASES
from tests.rules.engine import new_game
from tests.rules.pp.playing import cast
from tests.rules.spu.playing import CAST

MOST_ERRORS = 4.5
HEAVY = {
    "pp": [
        *("tirada 200d1000", "tirada 200d6kh100", "tirada 200d20!", "tirada 20x10d100kh5 dif 300"),
        *("tirada 1d1000*1d1000", "tirada {1d1000, 1d1000, 1d1000}kh2", "tirada 200d1000kh1", "tirada 200d6 dif 130"),
        "ataque Grito a Hurón y Doctora y Sicarios, área, +190d, repetir si fallo",
        "ataque Grito a Hurón, +100d, en equipo, explotar, audacia 2, repetir si fallo",
    ],
    "spu": [
        "tirada INT+DTEC dif 30, epica repetir si fallo, epica mejorar si fallo",
        "tirada INT+DTEC dif 30, epica repetir, epica mejorar, epica mejorar, buenaventura si fallo",
        "ataque a Ogro, +40 impacto, +99 daño máximo, epica repetir, epica mejorar",
    ],
}


def seconds(system: str, order: str) -> float:
    sheets, fight, by = (cast(), BRAWL, "Nuria") if system == "pp" else (CAST, DUEL, "Eva")
    played, start = new_game(system, sheets, {}).then(f"DJ: {fight}"), time.process_time()
    played = played.then(f"{by}: [probabilidad {order}]")
    taken = time.process_time() - start
    print(f"{taken:5.2f} s  {'refused ' if played['refusals'] else 'answered'}  {order}")
    return taken


def main(plays: int) -> int:
    gaps = []
    for seed, case in enumerate([*CASES, *MORE_CASES]):
        gaps.append(case.worst_gap(plays, seed))
        print(f"{gaps[-1][0]:4.1f} errors  {100 * gaps[-1][1]:4.2f} points  {case.order}")
    slowest = max(seconds(system, order) for system, orders in HEAVY.items() for order in orders)
    errors, share = map(max, zip(*gaps, strict=True))
    figures = {"errors": round(errors, 1), "points": round(100 * share, 2), "slowest_s": round(slowest, 2)}
    print(json.dumps({"orders": len(gaps), "plays": plays} | figures))
    return int(errors > MOST_ERRORS or slowest > 1)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 10_000))
