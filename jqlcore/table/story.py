"""A game in words: what happened at each step, and its turning points."""

from collections.abc import Callable

from jqlcore.base.phrase import NOTHING, SPACE, Phrase, verbatim
from jqlcore.rules.fates import Fate
from jqlcore.rules.game import DRAWN, QUIT, Game, Result
from jqlcore.rules.pieces import FULL_NAME, Piece
from jqlcore.rules.play import Defeat, Departure, End, Move, Outcome, Play, Step, Timeout, Unit
from jqlcore.rules.table import CAMP_STATIONS

Sight = Callable[[Unit], bool]  # whether a piece's name may be told

COLOUR_WORDS = (Phrase("Orange", "橙"), Phrase("Blue", "蓝"), Phrase("Green", "绿"), Phrase("Purple", "紫"))
DEFEAT_CAUSES = {
    1: Phrase("flag taken", "军旗被扛"),
    2: Phrase("no move left", "无棋可走"),
    3: Phrase("out of time", "超时"),
    4: Phrase("gave up", "投降"),
}
UNKNOWN_CAUSE = Phrase("cause not known", "原因不明")
_UNSEEN = Phrase("piece", "暗子")
_GREAT_PIECES = (Piece.FIELD_MARSHAL, Piece.GENERAL, Piece.MAJOR_GENERAL, Piece.BOMB, Piece.FLAG)


def sees_all(_unit: Unit) -> bool:
    return True


def sight_of(colour: int, step: Step) -> Sight:
    """As in 四暗: one's own pieces; a flag once it is shown or taken; and a fallen 司令, which its flag betrays."""
    beheaded = {unit.colour for unit in step.fallen if unit.piece == Piece.FIELD_MARSHAL}

    def sees(unit: Unit) -> bool:
        if unit.colour == colour:
            return True
        if unit.piece == Piece.FLAG:
            return unit.colour in beheaded or unit in step.fallen
        return unit.piece == Piece.FIELD_MARSHAL and unit.colour in beheaded

    return sees


def verb_of(move: Move, sees: Sight) -> Phrase:
    """What stands between the two pieces of a fight. It betrays no piece that is out of sight."""
    attacker, defender = (unit.piece if unit and sees(unit) else None for unit in (move.mover, move.defender))
    if defender == Piece.FLAG:
        return Phrase("seizes", "扛")
    if move.outcome is Outcome.WINS:
        return Phrase("clears", "挖") if defender == Piece.MINE else Phrase("takes", "吃")
    if move.outcome is Outcome.LOSES:
        return Phrase("dies on", "撞")
    if attacker == Piece.BOMB:
        return Phrase("bombs", "炸")
    return Phrase("trips", "碰") if defender == Piece.BOMB else Phrase("trades", "兑")


def _name(unit: Unit, sees: Sight) -> Phrase:
    return verbatim(" ").join([COLOUR_WORDS[unit.colour], verbatim(FULL_NAME[unit.piece]) if sees(unit) else _UNSEEN])


def _tell_move(move: Move, sees: Sight) -> Phrase:
    mover = _name(move.mover, sees)
    if not move.defender:
        into_camp = move.route[-1] in CAMP_STATIONS
        return verbatim(" ").join([mover, Phrase("enters a camp", "进营") if into_camp else Phrase("moves", "移动")])
    parts = [verbatim(" ").join([mover, verb_of(move, sees), _name(move.defender, sees)])]
    if move.outcome is Outcome.LOSES:
        parts.append(Phrase("", "，阵亡"))
    elif move.outcome is Outcome.BOTH_FALL:
        parts.append(Phrase("; both fall", "，同归于尽"))
    if shown := [COLOUR_WORDS[unit.colour] for unit in move.fallen if unit.piece == Piece.FIELD_MARSHAL]:
        parts.append(Phrase("; flag shown: {who}", "；{who}方亮旗").fill(who=Phrase(", ", "、").join(shown)))
    return NOTHING.join(parts)


def tell_end(end: End, game: Game) -> Phrase:
    if winners := [COLOUR_WORDS[seat.colour] for seat in game.seats if seat.result is Result.WIN]:
        return Phrase("Game over: {who} won", "对局结束：{who}方获胜").fill(who=Phrase(" and ", "、").join(winners))
    if end.cause == DRAWN:
        return Phrase("Game over: a draw", "对局结束：和棋")
    if end.cause in QUIT:
        return Phrase("Game over: a player quit", "对局结束：有人中途退出")
    return Phrase("Game over, with no result", "对局结束：结果不明")


def tell_event(step: Step, game: Game, sees: Sight = sees_all) -> Phrase:
    match step.event:
        case Move() as move:
            return _tell_move(move, sees)
        case Timeout(colour, times):
            late = Phrase("{who} ran out of time (time-out {times})", "{who}方第 {times} 次超时")
            return late.fill(who=COLOUR_WORDS[colour], times=times)
        case Defeat(colour, cause):
            beaten = Phrase("{who} is defeated: {cause}", "{who}方战败（{cause}）")
            return beaten.fill(who=COLOUR_WORDS[colour], cause=DEFEAT_CAUSES.get(cause, UNKNOWN_CAUSE))
        case Departure(colour):
            return Phrase("{who} left the table", "{who}方离开了").fill(who=COLOUR_WORDS[colour])
        case End() as end:
            return tell_end(end, game)
    return Phrase("The starting layouts", "开局")


def tell_step(step: Step, game: Game, sees: Sight = sees_all) -> Phrase:
    """Such as 第 57 步：橙 师长 吃 蓝 团长."""
    words = tell_event(step, game, sees)
    if isinstance(step.event, End) or not step.moves:
        return words
    if isinstance(step.event, Move):
        return SPACE.join([Phrase("Move {number}:", "第 {number} 步：").fill(number=step.moves), words])
    return SPACE.join([Phrase("After move {number}:", "第 {number} 步后：").fill(number=step.moves), words])


def is_fight(step: Step) -> bool:
    return isinstance(step.event, Move) and step.event.defender is not None


def _turns_the_game(step: Step, sees: Sight) -> bool:
    if not isinstance(move := step.event, Move):
        return isinstance(move, Defeat | End)
    if move.defender and move.defender.piece == Piece.MINE and move.mover in move.fallen and sees(move.defender):
        return True
    return any(unit.piece in _GREAT_PIECES and sees(unit) for unit in move.fallen)


def turning_points(played: Play, viewer: int | None = None) -> list[int]:
    """The steps at which a great piece fell, a bomb or a mine struck, or an army was beaten, as far as a viewer saw."""
    return [
        index
        for index, step in enumerate(played.steps)
        if _turns_the_game(step, sees_all if viewer is None else sight_of(viewer, step))
    ]


def tell_fate(fate: Fate, whole: bool, most_named: int = 99) -> Phrase:
    """Such as 吃掉团长、连长；第 29 步与师长同归于尽. A game that is not whole has no end to live to."""
    fall, parts = fate.fall, []
    beaten = [verbatim(FULL_NAME[fight.enemy.piece]) for fight in fate.fights if not fight.fell]
    if len(beaten) > most_named:
        parts.append(Phrase("took {count} pieces", "吃掉 {count} 子").fill(count=len(beaten)))
    elif beaten:
        parts.append(Phrase("took {names}", "吃掉{names}").fill(names=Phrase(", ", "、").join(beaten)))
    elif not fate.routes:
        parts.append(Phrase("never moved", "一步没走"))
    if fall and fall.took:
        end = Phrase("fell with {name} at move {move}", "第 {move} 步与{name}同归于尽")
    elif fall:
        end = Phrase("fell to {name} at move {move}", "第 {move} 步死于{name}")
    elif fate.left_at is not None:
        end = Phrase("lived until its army's defeat after move {move}", "直到本方战败（第 {move} 步）都还在")
    elif whole:
        end = Phrase("lived to the end", "活到终局")
    else:
        end = Phrase("alive where the replay stops", "复盘中断时还在")
    parts.append(end.fill(name=fall and FULL_NAME[fall.enemy.piece], move=fall.move if fall else fate.left_at))
    return Phrase("; ", "；").join(parts)
