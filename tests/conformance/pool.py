"""Seeded pools of values for each type: random ones, and chosen awkward ones."""
import datetime
import itertools
import math
import random
import re
import struct
from collections.abc import Callable
from decimal import Decimal

Values = list[str | None]
Pool = dict[str, Values]

SPACES = [
    " ", " ", " ", "  ", "\t", "\n", "\r\n", "\x0b", "\x0c", "\x1f", "\x7f", "\u00a0", "\u2003", "\u3000", "\ufeff",
]
OTHER_ZEROS = ["\uff10", "\u0660", "\u0966"]
BOUNDARIES = [0, 1, 2, 100, 2**24, 2**31, 2**32, 2**53, 10**17, 10**18, 2**63, 2**64, 10**20, 10**36, 10**38]
AWKWARD = [
    "", " ", "+", "-", ".", "-.", "+.5", "-.5", "-0.0", "1e", "1e+", "e1", ".e1", "1.e1", ".5e1", "1e-400", "1e400",
    "-1e400", "4.9e-324", "1e-46", "3.5e38", "1e39", "0e999", "--1", "+-1", "- 1", "1 1", "1..", "1.2.3", "1e1.5",
    "0x1F", "0X1f", "-0x10", "0x", "0x1p3", "0x1.8p1", "0b101", "0o17", "1_0", "1__0", "_1", "1_", "1_0.0_1", "1e1_0",
    "1d", "1.5F", "1e2d", "1L", "NaN", "nan", "-nan", "+NaN", "inf", "-INF", "+inf", "Infinity", "infinity",
    "-infinity", "+Infinity", "infinit", "epoch", "true", "TRUE", " true ", "t", "tr", "yes", "Y", "ye", "on", "off",
    "of", "o", "no", "n", "F", "false", "0", "1", "00", "2024", "2024-01", "2024-1", "202401", "240105", "20240105",
    "20240105103000", "2024-02-29", "2023-02-29", "2024-02-30", "2024-04-31", "2024-01-32", "2024-13-01", "2024-00-10",
    "2024-01-00", "0000-00-00", "0999-01-05", "9999-12-31", "12024-01-05", "+2024-01-05", "2024-01-05T", "2024-01-05 ",
    "2024-01-05x", "2024-01-05 x", "2024-01-05 10", "2024-01-05 24:00:00", "2024-01-05 23:59:60", "2024-01-05 10:61:00",
    "2024-01-05 23:59:59.9999999", "2024-01-05 10:30:00.", "2024-01-05  10:30:00", "2024-001-05", "2024-01-005",
    "Jan 5 2024", "5 January 2024", "January 5, 2024", "05-Jan-2024", "01/05/2024", "13/05/2024", "24-01-05",
    "2024-01-05 10:30:00 Asia/Shanghai", "2024-07-05 10:30:00 America/New_York", "2024-01-05 10:30:00 PST",
    "2024-01-05 10:30:00 GMT+8", "2024-01-05 10:30:00+8", "2024-01-05 10:30:00+25:00", "2024-01-05 10:30:00 x",
    "2024-01-05 10:30:00 PM", "2024-01-05Z", "2024-01-05+08:00", "2024-01-05 10:30:00,5", "2024-01-05t10:30:00",
    "2024-01-05_10:30:00", "2024-01-05 103000", "2024-01-05 10.30.00", "20240105T103000", "2024-01-05 10:",
    "1582-10-10", "0000-01-01", "-2024-01-05", "2024-01-05 BC", "2024.005", "Fri Jan 5 10:30:00 2024",
    "2024-01-05 100:00:00", "2024-01-05 10:30:00.1234567891", "2024\\01\\05", "1e99", "1e-99", "1e-100", "0e38", "0e37",
    "1e38", "5e-1", "15e-1", "0.05e1", "1.45", "1.5e0", "149e-2", "0.495", "-0.5", "1e 1", "1e+ ", "1. ", "- ", "0x_1",
    "0xf_f", "0x1F ", "0xFFFFFFFFFFFFFFFF", "1.e", "1_.0", "1._0", "9223372036854775807.4", "9223372036854775807.5",
    "-9223372036854775808.5", "-9223372036854775809", "18446744073709551615", "9" * 38, "9" * 39, "0." + "9" * 40,
]
AWKWARD_REALS = ["-0.0", "0.0", "0.5", "2.5", "-2.5", "0.001", "0.0001", "1e-05", "10000000.0", "1000000000000000.0",
                 "1e+23", "2147483648.0", "9.223372036854776e+18", "-9.223372036854776e+18"]
WORDS = [
    "resume", "r\u00e9sum\u00e9", "re\u0301sume\u0301", "Stra\u00dfe", "strasse", "\u00c6on", "aeon", "\u00f8re", "ore",
    "\u0130z", "\u0131z", "iz", "\u0142ad", "lad", "ni\u00f1o", "nino", "\ufb01n", "fin", "\uff21b", "ab", "a-b", "a_b",
    "a b", "a\u00adb", "a\u200db", "a\x01b", "\u043c\u0438\u0440", "\u0451\u0436", "\u0435\u0436", "\u0439", "\u0438",
    "\u03c3\u03b1\u03c2", "\u03a3\u0391\u03a3", "\u304b", "\u30ab", "\u304c", "\u674e\u56db", "\ud55c",
    "\u1112\u1161\u11ab", "\U0001f600", "\U0001f44d", "x\u00b2", "x2", "it's", "back\\n", "l\u00b7l", "ll",
]


def as_float(number: float) -> float:
    return float(struct.unpack("f", struct.pack("f", number))[0])


def is_quick(text: str) -> bool:
    """Trino works out the power of ten, which takes it minutes where the exponent is in the millions."""
    return not re.search(r"[eE][-+]?\d{6}", text)


class Generator:
    """Draws every type from the same few numbers and instants, so that joins across types find matches."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.numbers = [self.new_number() for _ in range(45)]
        self.instants = [self.new_instant() for _ in range(10)]

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def new_number(self) -> Decimal:
        pick = self.random
        whole = pick.choice([pick.choice(BOUNDARIES), pick.randrange(10 ** pick.randint(1, 20)), pick.randrange(300)])
        fraction = pick.choice(["", "", "", ".5", f".{pick.randrange(100):02}", f".{pick.randrange(10**6):06}"])
        return Decimal(f"{pick.choice(['', '', '', '-'])}{whole}{fraction}")

    def new_instant(self) -> datetime.datetime:
        day = datetime.datetime(1950, 1, 1) + datetime.timedelta(days=self.random.randrange(40000))
        return day + datetime.timedelta(seconds=self.random.choice([0, self.random.randrange(86400)]))

    def number(self) -> Decimal:
        whole, point, fraction = format(self.random.choice(self.numbers), "f").partition(".")
        return Decimal(f"{int(whole) + self.random.choice([0, 0, 0, 1, -1])}{point}{fraction}")

    def number_text(self) -> str:
        pick, number = self.random, self.number()
        text = format(number, "f")
        if self.chance(0.25):
            text = format(number, pick.choice(["e", "E", ".3e", ".16E"])).replace("+", pick.choice(["", "+"]))
        elif self.chance(0.25):
            text += pick.choice(["0", "00", "5", "49999999999999999999"] if "." in text else [".", ".0", ".00", ".5"])
        if self.chance(0.2):
            text = pick.choice(["+", "0", "000", "+0"]) + text if number >= 0 else "-0" + text[1:]
        if self.chance(0.04):
            zero = ord(pick.choice(OTHER_ZEROS))
            text = "".join(chr(zero + int(c)) if c.isdigit() else c for c in text)
        return text + (pick.choice(["d", "f", "x", "%", ",5", "e", "_000", " kg"]) if self.chance(0.08) else "")

    def instant_text(self) -> str:
        pick, instant = self.random, self.random.choice(self.instants)
        text = instant.strftime(pick.choice(
            ["%Y-%m-%d"] * 8 + ["%Y-%-m-%-d", "%Y/%m/%d", "%Y.%m.%d", "%Y%m%d", "%y-%m-%d", "%m/%d/%Y", "%d.%m.%Y",
                                "%Y %m %d", "%Y-%m/%d", "%d-%b-%Y", "%B %-d, %Y"]))
        if self.chance(0.6):
            clock = pick.choice(["%H:%M:%S"] * 5 + ["%H:%M", "%-H:%-M:%-S"])
            text += pick.choice("   T") + instant.strftime(clock)
            if clock != "%H:%M" and self.chance(0.35):
                text += pick.choice([".0", ".000", ".5", ".123", ".1235", ".123456", ".1234567", ".999999999"])
            if self.chance(0.25):
                text += pick.choice(["Z", "+00:00", "+08:00", "-05:00", "+0530", "+02", " UTC", " +01:00"])
        return text

    def word(self) -> str:
        word = self.random.choice(WORDS)
        return self.random.choice([word, word, word.upper(), word.title()])

    def mistyped(self, text: str) -> str:
        """With one character put in, taken out or replaced."""
        place = self.random.randrange(len(text) + 1)
        slip = self.random.choice(["", *"0159 .-+:/,_eTx"])
        return text[:place] + slip + text[place + self.random.randint(slip == "", 1):]

    def string(self) -> str:
        text = self.random.choice([self.number_text] * 5 + [self.instant_text] * 3 + [self.word] * 2)()
        if self.chance(0.12):
            text = self.mistyped(text)
        before, after = (self.random.choice(SPACES) if self.chance(0.1) else "" for _ in range(2))
        return before + text + after

    def real(self, narrow: Callable[[float], float]) -> str:
        number = float(self.number()) if self.chance(0.7) else self.random.random() * 10 ** self.random.randint(-20, 30)
        return repr(narrow(number * self.random.choice([1, 1, 1, -1])))

    def several(self, count: int, draw: Callable[[], str], fits: Callable[[str], bool] = bool) -> Values:
        drawn = (draw() for _ in range(count * 30))
        return list(itertools.islice(dict.fromkeys(text for text in drawn if fits(text)), count))

    def integers(self, count: int, limit: int) -> Values:
        def draw() -> str:
            if self.chance(0.05):
                return self.random.choice(self.instants).strftime("%Y%m%d")
            return str(int(self.number()))
        return self.several(count, draw, lambda text: -limit <= int(text) < limit)


def make_pool(seed: int, strings: int) -> Pool:
    """`strings` random strings after the awkward ones, and a tenth as many values of each other type."""
    source, count = Generator(seed), max(strings // 10, 5)

    def instant(form: str) -> str:
        return source.random.choice(source.instants).strftime(form)

    pool: Pool = {
        "string": [*AWKWARD, *source.several(strings, source.string, is_quick)],
        "char(8)": source.several(count, source.string, lambda text: len(text) <= 8 and not text.endswith(" ")),
        "int": source.integers(count, 2**31),
        "bigint": source.integers(count, 2**63),
        "decimal(38,0)": source.integers(count, 10**38 - 1),
        "decimal(20,2)": source.several(count, lambda: f"{source.number():.2f}", lambda t: abs(float(t)) < 1e18),
        "float": [*(repr(as_float(float(text))) for text in AWKWARD_REALS),
                  *source.several(count, lambda: source.real(as_float))],
        "double": [*AWKWARD_REALS, "-1.2345678901234567e-100", "1e+300",
                   *source.several(count, lambda: source.real(float))],
        "date": source.several(count, lambda: instant("%Y-%m-%d")),
        "timestamp": source.several(count, lambda: instant("%F %T") + source.random.choice(["", "", ".5", ".123"])),
        "boolean": ["true", "false"],
    }
    return {name: [None, *values] for name, values in pool.items()}


def thinned(pool: Pool, most: int) -> Pool:
    """Evenly spread values, for checks that take a query for each pair of types."""
    return {name: values[::math.ceil(len(values) / most)] for name, values in pool.items()}
