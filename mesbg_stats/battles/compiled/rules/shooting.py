"""The Shoot phase, and weapons thrown on the charge."""

from ....combat.compiled.codes import Bars, Fact, Hook, May, Tracked
from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NO_LIMIT, NOBODY
from ....combat.compiled.shots import gets_past, hits, land_shot, shots, shots_forgone, stands_clear
from ....combat.compiled.state import ruling
from ..records.choice import Choice, Decision
from ..records.game import Game
from ..records.log import Event
from ..records.sizes import EARSHOT, HAIR
from ..records.state import Figure, Loss, Phase
from ..records.terrain import Ground
from ..table.figures import (
    BOTH,
    army,
    contact,
    everyone,
    figure_of,
    found,
    gap,
    has_leave,
    has_rule_at,
    is_a_model,
    is_on_table,
    is_so,
    model_of,
    said_between,
    said_of,
    stats_of,
    table_rules,
    traits_of,
    within,
)
from ..table.ground import ground_at
from ..table.index import lowest_bit
from ..table.machines import is_artillery, is_engine, is_in_arc, is_manned, is_swept, post_of
from ..table.sight import CROWD, HIDDEN, are_engaged, cover_between, in_the_way, is_in_darkness
from .bystanders import spread_decay
from .casualties import lose, settle
from .declaring import next_leader
from .dragging import drag_in
from .leading import follows
from .noting import note
from .situation import close_ranks, freshen_all, take_stock
from .spares import hits_passenger
from .teams import past_howdah
from .throwing import friend_to_throw, kept_weapon_for
from .turns import begin_phase, side_at_work

SWEPT_AWAY = 6  # the Strength up to which a shot cannot pass a sweeping bolt
IN_THE_WAY = 4  # the score that gets past an obstruction


@compiled
def shares_a_combat(game: Game, figure: Figure) -> bool:
    for place in range(figure.foes):
        if contact(game, figure, place).foes > 1:
            return True
    return False


@compiled
def has_a_shot(game: Game, figure: Figure) -> bool:
    """Whether a model could shoot in this turn, were there a target."""
    traits = traits_of(game, figure)
    if not traits.range or not is_on_table(figure) or figure.strained or is_so(game, figure, Fact.THROWN):
        return False
    has_run = figure.move_spent > figure.whole_move / 2 + HAIR
    may_run = traits.throws or traits.vehicle or is_artillery(game, figure)
    if has_run and not may_run and not has_leave(game, figure, May.SHOOT_AFTER_A_FULL_MOVE):
        return False
    if is_engine(game, figure) and not is_manned(game, figure):
        return False
    if figure.shots_taken >= shots(game.rules, model_of(game, figure)):
        return False
    if figure.foes and table_rules(game, figure).shoots_alone and shares_a_combat(game, figure):
        return False
    if said_of(game, figure, Hook.TO_HIT).throws_friend and friend_to_throw(game, figure) == NOBODY:
        return False
    return ground_at(game.terrain, figure.x, figure.y) != Ground.DEEP


@compiled
def shoots_first(game: Game, figure: Figure) -> bool:
    return not model_of(game, figure).action and said_of(game, figure, Hook.TO_HIT).shoots_first > 0


@compiled
def first_to_shoot(game: Game) -> int:
    """A model that shoots even before the Heroic Shoots, and has yet to; or NOBODY."""
    for number in everyone(game):
        figure = figure_of(game, number)
        if traits_of(game, figure).range and not figure.acted and has_rule_at(game, figure, Hook.TO_HIT):
            if shoots_first(game, figure) and has_a_shot(game, figure):
                return number
    return NOBODY


@compiled
def may_shoot_now(game: Game, figure: Figure) -> bool:
    """Under a Heroic Shoot, only the hero and those in its earshot may."""
    state = game.state
    if figure.side != state.side or figure.acted or not has_a_shot(game, figure):
        return False
    if state.leader == NOBODY:
        return True
    hero = figure_of(game, state.leader)
    if shoots_first(game, hero):
        return figure.number == hero.number
    return gap(figure, hero) <= EARSHOT + HAIR and follows(game, figure, hero, Bars.ACTIONS)


@compiled
def range_of(game: Game, figure: Figure) -> float:
    return traits_of(game, figure).range + table_rules(game, figure).further


@compiled
def is_behind_its_combat(game: Game, shooter: Figure, target: Figure) -> bool:
    """Whether a shot at a model could hit those that it is fighting."""
    return target.foes > 0 and not stands_clear(game.rules, model_of(game, shooter), model_of(game, target))


@compiled
def obstructions(game: Game, shooter: Figure, target: Figure) -> int:
    """The In The Way tests that a shot needs, or HIDDEN if it cannot be taken. A Good model never risks a friend."""
    if gap(shooter, target) > range_of(game, shooter) + HAIR or is_in_darkness(game, shooter, target):
        return HIDDEN
    if game.setup.machine_count and stats_of(game, shooter).missile <= SWEPT_AWAY and is_swept(game, shooter, target):
        return HIDDEN
    if traits_of(game, shooter).vehicle and not is_in_arc(game, shooter, target):
        return HIDDEN
    archer = model_of(game, shooter)
    if ruling(game.rules, Hook.SHOT_AT, model_of(game, target), archer, Fact.BY_SHOT).forbid:
        return HIDDEN
    unerring = ruling(game.rules, Hook.IN_THE_WAY, archer, model_of(game, target), 0).passes > 0
    is_careful = traits_of(game, shooter).good and not unerring
    if is_careful and is_behind_its_combat(game, shooter, target):
        return HIDDEN
    if unerring and shooter.foes and target.foes and traits_of(game, shooter).good and not are_engaged(shooter, target):
        return HIDDEN
    cover = cover_between(game, shooter, shooter.x, shooter.y, target)
    if cover == HIDDEN:
        return HIDDEN
    models = in_the_way(game, shooter, target)
    if len(models) >= CROWD:
        return HIDDEN
    for place in models:
        if is_careful and (found(game, place).side == shooter.side or found(game, place).foes):
            return HIDDEN
    return 0 if unerring else cover + len(models)


@compiled
def may_shoot(game: Game, choice: Choice) -> bool:
    shooter = figure_of(game, choice.model)
    if not may_shoot_now(game, shooter) or not is_a_model(game, choice.target):
        return False
    target = figure_of(game, choice.target)
    return is_on_table(target) and target.side != shooter.side and obstructions(game, shooter, target) != HIDDEN


@compiled
def victim_of(game: Game, shooter: Figure, target: Figure, thrown: bool) -> int:
    """Whom a shot that has hit comes to, or NOBODY if terrain stops it."""
    archer = model_of(game, shooter)
    mark = model_of(game, target)
    for _ in range(cover_between(game, shooter, shooter.x, shooter.y, target)):
        if not gets_past(game.rules, game.dice, archer, mark, IN_THE_WAY):
            return NOBODY
    if thrown:
        return target.number
    for place in in_the_way(game, shooter, target):
        if not gets_past(game.rules, game.dice, archer, mark, IN_THE_WAY):
            return found(game, place).number
    if is_behind_its_combat(game, shooter, target) and not gets_past(game.rules, game.dice, archer, mark, IN_THE_WAY):
        return target.contacts[0]
    if target.aboard:
        return past_howdah(game, shooter, target, post_of(game, target))
    return target.number


@compiled
def count_shot(game: Game, shooter: Figure) -> None:
    if not shooter.shots_taken:
        shooter.shots_taken = shots_forgone(game.rules, game.dice, model_of(game, shooter))
    shooter.shots_taken += 1


@compiled
def hit_with_shot(game: Game, shooter: Figure, struck: Figure) -> None:
    if hits_passenger(game, shooter, struck):
        return
    take_stock(game, struck)
    close_ranks(game, struck)
    land_shot(game.rules, game.dice, model_of(game, shooter), model_of(game, struck))
    if model_of(game, struck).wounds < struck.wounds_seen and table_rules(game, shooter).poisons:
        model_of(game, struck).tracked |= Tracked.POISONED
    settle(game, struck, Loss.SHOT)


@compiled
def note_if_unseen(game: Game, shooter: Figure, target: Figure) -> None:
    """Terrain hides two models from each other alike, so a shooter that cannot be seen has a rule to thank."""
    archer = model_of(game, shooter)
    archer.tracked &= ~Tracked.UNSEEN
    if cover_between(game, target, target.x, target.y, shooter) == HIDDEN:
        archer.tracked |= Tracked.UNSEEN


@compiled
def loose(game: Game, shooter: Figure, target: Figure, thrown: bool) -> None:
    archer = model_of(game, shooter)
    count_shot(game, shooter)
    take_stock(game, target)
    if game.setup.heeded_tracked & Tracked.UNSEEN:
        note_if_unseen(game, shooter, target)
    victim = NOBODY
    if hits(game.rules, game.dice, archer, model_of(game, target)):
        victim = victim_of(game, shooter, target, thrown)
    note(game, Event.SHOOTS, shooter.number, target.number, victim)
    if victim == NOBODY:
        return
    struck = figure_of(game, victim)
    said = said_between(game, shooter, struck, Hook.SHOT)
    caught = within(game, BOTH, struck, float(said.blast)) if said.blast else range(0, 0)
    hit_with_shot(game, shooter, struck)
    if said.drags and not thrown and is_on_table(struck) and not are_engaged(shooter, struck):
        drag_in(game, shooter, struck)
    for place in caught:
        other = found(game, place)
        if other.number != shooter.number and is_on_table(other):
            hit_with_shot(game, shooter, other)


@compiled
def loose_with_might(game: Game, shooter: Figure, target: Figure, thrown: bool, most: int) -> None:
    """With at most so much Might on any one roll."""
    model_of(game, shooter).might_limit = max(0, min(NO_LIMIT, most))
    loose(game, shooter, target, thrown)
    model_of(game, shooter).might_limit = NO_LIMIT


@compiled
def throw_at(game: Game, figure: Figure, target: Figure, most_might: int) -> None:
    """A weapon that is thrown on the charge loses nothing for the move."""
    model = model_of(game, figure)
    model.facts &= ~Fact.MOVED
    take_stock(game, figure)
    weapon = game.rules.rulings[kept_weapon_for(game, figure, target)]
    model.using |= weapon.bits
    if shots(game.rules, model):
        if weapon.thrown:
            note(game, Event.USES, figure.number, target.number, lowest_bit(weapon.bits))
        lasts = said_of(game, figure, Hook.TO_HIT).runs_out > 0
        loose_with_might(game, figure, target, True, most_might)
        if weapon.thrown and (not lasts or model.facts & Fact.ONE_TO_HIT):
            model.used[weapon.slot] += 1
    model.using &= ~weapon.bits
    model.facts |= Fact.MOVED


@compiled
def free_for_shooting(game: Game, figure: Figure) -> int:
    """The Might that is free only for a model's shot."""
    model = model_of(game, figure)
    return ruling(game.rules, Hook.MIGHT, model, model, Fact.SHOOTING).free - said_of(game, figure, Hook.MIGHT).free


@compiled
def shoot(game: Game, choice: Choice) -> None:
    """On a pass, all that may shoot now give up their shots."""
    state = game.state
    if not choice.passes:
        state.sides[state.side].last_shot = state.turn
        shooter = figure_of(game, choice.model)
        if said_of(game, shooter, Hook.TO_HIT).throws_friend:
            lose(game, figure_of(game, friend_to_throw(game, shooter)), Loss.SACRIFICED)
        free = model_of(game, shooter).free
        if not shooter.shots_taken and has_rule_at(game, shooter, Hook.MIGHT):
            model_of(game, shooter).free += free_for_shooting(game, shooter)
        loose_with_might(game, shooter, figure_of(game, choice.target), False, choice.strike_might)
        model_of(game, shooter).free = min(free, model_of(game, shooter).free)
        return
    if state.leader == NOBODY:
        state.passes += 1
    else:
        for number in army(game, state.side):
            if may_shoot_now(game, figure_of(game, number)):
                figure_of(game, number).acted = True
    state.leader = NOBODY
    state.shooting = False


@compiled
def make_ready(game: Game, side: int) -> bool:
    """Take stock of a side's shooters. Gives whether any has a shot."""
    any_shot = False
    freshen_all(game, 1 << Hook.SHOT_AT)
    for number in army(game, side):
        figure = figure_of(game, number)
        if traits_of(game, figure).range and is_on_table(figure) and not figure.acted:
            take_stock(game, figure)
            any_shot = any_shot or has_a_shot(game, figure)
    return any_shot


@compiled
def run_shooting(game: Game) -> int:
    state = game.state
    if state.shooting:
        return Decision.SHOOT
    if state.passes == 2:
        begin_phase(game, Phase.FIGHT)
        spread_decay(game)
        return Decision.NONE
    state.leader = NOBODY if state.passes else first_to_shoot(game)
    if state.leader == NOBODY:
        state.leader = next_leader(game)
    state.side = side_at_work(state) if state.leader == NOBODY else figure_of(game, state.leader).side
    state.shooting = make_ready(game, state.side)
    if not state.shooting and state.leader == NOBODY:
        state.passes += 1
    return Decision.NONE
