from rulesets.contract import AnyGame
from rulesets.microsr.game import GAME as MICROSR

GAMES: dict[str, AnyGame] = {game.key: game for game in (MICROSR,)}
DEFAULT_GAME: AnyGame = MICROSR
