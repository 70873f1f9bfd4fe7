"""Other pairing engines, called through their command lines."""

import argparse
import hashlib
import json
import re
import subprocess
import tempfile
from abc import ABC, abstractmethod
from pathlib import Path

from pairing import trf
from pairing.event import POINT, Draw, Event, Pair, Scoring
from pairing.swiss.generator import Recipe

_INPUT, _OUTPUT = "input.txt", "output.txt"


def report_text(event: Event) -> str:
    """Ranks are given, as they have no bearing on pairing and take time to work out."""
    return trf.write(trf.Report(event, ranks=tuple(player.number for player in event.players)))


class Peer(ABC):
    name: str
    compares_board_order: bool

    def __init__(self, program: str, memory: Path | None = None) -> None:
        """`memory` is a folder of the peer's earlier answers, so that a second run costs only our time."""
        self.program = program
        self.memory = memory

    @abstractmethod
    def pair_command(self, file: str, round_number: int) -> list[str]: ...

    @abstractmethod
    def disputed_rounds(self, event: Event) -> list[int]:
        """The rounds that the peer's checker pairs otherwise than they were played."""

    @abstractmethod
    def generate(self, recipe: Recipe, seed: int) -> Event | None:
        """A tournament from the peer's own generator, or None if that met a dead end."""

    @abstractmethod
    def follows(self, scoring: Scoring) -> bool: ...

    def pair(self, event: Event) -> Draw | None:
        """The next round, or None if the peer finds no legal pairing."""
        command = self.pair_command(_INPUT, event.paired + 1)
        code, output = self.run(command, report_text(event))
        if output.split() in ([], ["0"]) and code in (0, 1):
            return None
        if code or not output.replace("\n", "").replace(" ", "").isdigit():
            raise RuntimeError(f"{self.name} failed with code {code}: {output}")
        return _draw([list(map(int, line.split())) for line in output.splitlines()[1:] if line.strip()])

    def run(self, command: list[str], text: str) -> tuple[int, str]:
        """The exit code and output of a command on an input file."""
        key = hashlib.sha256(repr((command, text)).encode()).hexdigest()
        kept = self.memory / key if self.memory else None
        if kept and kept.exists():
            code, output = json.loads(kept.read_text())
            return code, output
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, _INPUT).write_bytes(text.encode())
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
            written = Path(folder, _OUTPUT)
            output = written.read_text() if written.exists() else done.stdout
        answer = done.returncode, self.gist(output) + (done.stderr if done.returncode > 1 else "")
        if kept:
            kept.write_text(json.dumps(answer))
        return answer

    def gist(self, output: str) -> str:
        return output


class Engine(Peer):
    """bbpPairings, or any engine that has its command line."""

    name = "bbpPairings"
    compares_board_order = True

    def pair_command(self, file: str, round_number: int) -> list[str]:
        return [self.program, "--dutch", file, "-p"]

    def disputed_rounds(self, event: Event) -> list[int]:
        code, output = self.run([self.program, "--dutch", _INPUT, "-c"], report_text(event))
        findings = re.split(r".*: Round #\d+\n", output)[1:]
        if len(findings) != event.paired:
            raise RuntimeError(f"{self.name} did not check every round (code {code}): {output}")
        return [number for number, finding in enumerate(findings, 1) if finding.strip()]

    def generate(self, recipe: Recipe, seed: int) -> Event | None:
        never = 10**6
        points = zip(("Win", "Draw", "Loss", "ForfeitLoss", "ZPB", "PAB"), recipe.scoring, strict=True)
        settings = {
            "PlayersNumber": recipe.players,
            "RoundsNumber": recipe.rounds,
            "DrawPercentage": recipe.draw_percentage,
            "ForfeitRate": recipe.forfeit_rate or never,
            "RetiredRate": recipe.retired_rate or never,
            "HalfPointByeRate": recipe.half_point_bye_rate or never,
            **{f"PointsFor{kind}": tenths / POINT for kind, tenths in points},
        }
        command = [self.program, "--dutch", "-g", _INPUT, "-o", _OUTPUT, "-s", str(seed)]
        code, output = self.run(command, "".join(f"{key}={value}\n" for key, value in settings.items()))
        if code > 1:
            raise RuntimeError(f"{self.name} failed with code {code}: {output}")
        return None if code else trf.read(output, strict=True).event

    def follows(self, scoring: Scoring) -> bool:
        """Against art. 1.4.3, bbpPairings counts no downfloat for a bye that is worth no more than a loss."""
        return scoring.pairing_bye > scoring.loss


class Gacrux(Peer):
    """`program` is a Python that has gacrux installed."""

    name = "Gacrux"
    compares_board_order = False  # it breaks ties by the smaller number, not the higher-ranked player's

    def _checker(self, file: str, *options: str) -> list[str]:
        return [self.program, "-m", "gacrux.pairingchecker", "-i", file, "-b", "utf-8", *options]

    def pair_command(self, file: str, round_number: int) -> list[str]:
        return self._checker(file, "-p", "-n", str(round_number), "-d", "T")

    def disputed_rounds(self, event: Event) -> list[int]:
        _code, output = self.run(self._checker(_INPUT, "-c", "-p"), report_text(event))
        draws: list[Draw | None] = [_draw(boards) for boards in json.loads(output)]
        # The checker stops after the last round in which a game was played.
        draws += [self.pair(event.before(number)) for number in range(len(draws) + 1, event.paired + 1)]
        return [number for number, draw in enumerate(draws, 1) if not same(draw, recorded(event, number))]

    def gist(self, output: str) -> str:
        """Only the pairs, from the checker's long account of each round."""
        if not output.startswith("{"):
            return output
        rounds = json.loads(output).get("pairingResult", {}).get("roundpairing", [])
        return json.dumps([entry["pairs"] for entry in rounds])

    def generate(self, recipe: Recipe, seed: int) -> Event | None:
        accelerated = recipe.baku and recipe.rounds > 2  # with fewer, it writes a record for no rounds
        rates = (recipe.retired_rate, recipe.half_point_bye_rate, recipe.forfeit_rate)
        command = [self.program, "-m", "gacrux.tournamentgenerator", "-o", _OUTPUT, "-g", str(seed), "1"]
        command += ["-p", str(recipe.players), "-N", str(recipe.rounds)]
        command += ["-S", *(str(rate and 0.5 / rate) for rate in rates), *(["-a"] if accelerated else [])]
        code, output = self.run(command, "")
        return None if code or not output else trf.read(output, strict=True).event

    def follows(self, scoring: Scoring) -> bool:
        """It does not read the records that give points for a forfeit loss or an absence."""
        return not (scoring.forfeit_loss or scoring.zero_bye)


def _draw(boards: list[list[int]]) -> Draw:
    bye = next((white for white, black in boards if not black), None)
    return Draw(tuple(Pair(white, black) for white, black in boards if black), bye)


def same(one: Draw | None, other: Draw | None) -> bool:
    """In pairs, colours and bye, whatever the order of the boards."""
    return (one and (set(one.pairs), one.bye)) == (other and (set(other.pairs), other.bye))


def recorded(event: Event, round_number: int) -> Draw:
    games = {player.number: player.games[round_number - 1] for player in event.players}
    return Draw(
        tuple(Pair(number, game.opponent) for number, game in games.items() if game.colour == "w"),
        next((number for number, game in games.items() if game.outcome == "U"), None),
    )


def add_peer_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--engine", metavar="PATH", help="bbpPairings, or an engine with its command line")
    parser.add_argument("--gacrux", metavar="PYTHON", help="a Python with gacrux installed")


def chosen_peers(arguments: argparse.Namespace, memory: Path | None = None) -> list[Peer]:
    wanted = ((Engine, arguments.engine), (Gacrux, arguments.gacrux))
    return [kind(str(Path(program).absolute()), memory) for kind, program in wanted if program]
