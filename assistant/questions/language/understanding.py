"""The second step: what kind of question a message is, and the query that it comes to.

The net gives each kind a chance, and each likely kind's reader then tries the message. A kind that
does not fit drops out, and kinds that come to the same query pool their chances.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from assistant.bridge import Seat, Side
from assistant.errors import IncompleteError, KibitzError, NotUnderstoodError
from assistant.questions import queries as q
from assistant.questions.context import Context
from assistant.questions.language import conditions, follow_ups, splicing, staging, topics
from assistant.questions.language.kinds import FOLLOW_UP, KINDS, STATEMENT, TALK, WHY
from assistant.questions.language.lifting import lift
from assistant.questions.language.memory import Asked, Memory
from assistant.questions.language.message import Message, Sort
from assistant.questions.language.people import Person
from assistant.questions.language.sorting import kinds_of
from assistant.questions.reference import nearest_entries
from assistant.questions.request import Request

_SURE = 0.6
"""The share of the chances left that a reading must have."""
_LEAST = 0.15
"""The chance that it must have in any case."""
_WORTH_TRYING, _MOST_TRIED = 0.04, 4
_UNTRIED_MISFITS = 0.3
"""The share of the kinds too unlikely to try that would not have fitted the message."""
_DOUBT_OF_A_FAULT = 0.5
"""A reading that finds fault with the message is less likely to be the one meant."""
_KIN = (
    {"score", "result"},
    {"trick", "result"},
    {"lead", "killing_lead"},
    {"can_make", "tricks"},
    {"can_make", "best_contract"},
    {"measure", "plan"},
)
"""Where both read a message, either answer will do, so neither casts doubt on the other."""
_OF_TECHNIQUE = ("card", "plan", "if_played", "line", "lead_card", "suit_play", "meaning")
"""Kinds that the glossary may answer, when they are asked in general."""

_ASKERS = {Person.ME, Person.US}
_OF_NO_SUBJECT = (WHY, "thanks", "suspicion", "not_bridge")
_EXPLAINED_BY_A_LINE = ("tricks", "can_make")
_SIMPLY = (
    r"simpl\w+|plain\w*|eas(y|ier)|eli5|layman\w*|beginner|english|over <?who> head|lost <?who>"
)


@dataclass(frozen=True, slots=True)
class Reading:
    outcome: Request | KibitzError
    memory: Memory
    """What to keep, whatever the outcome."""

    @property
    def gist(self) -> object:
        return self.outcome.gist if isinstance(self.outcome, Request) else type(self.outcome)


def understand(text: str, context: Context, memory: Memory) -> Reading:
    message = lift(text, context.board if context.boards else None)
    listener = _Listener(context, _noting(message, memory, context))
    return listener.understand(message, " ".join(text.lower().split()))


def _noting(message: Message, memory: Memory, context: Context) -> Memory:
    """What holds from now on: "I was West", "we play Acol"."""
    place = message.reworded(r"team( -)? ?mates?( [^\s,.]+){0,4} <?self>").first("<self>")
    if isinstance(place, q.Role) and context.boards and context.board.declarer:
        seats = context.seats(place)
        place = seats[0] if len(seats) == 1 else seats[0].side
    if isinstance(place, Seat | Side):
        memory = replace(memory, seat=place)
    if message.first("<who> (play|use|are playing)") in _ASKERS:
        memory = replace(memory, system=conditions.system_of(message) or memory.system)
    return memory


@dataclass(frozen=True, slots=True)
class _Listener:
    context: Context
    memory: Memory

    def understand(self, message: Message, text: str) -> Reading:
        chances, last = self._chances(message), self.memory.last
        likeliest = next(iter(chances))
        if last and last.is_waiting and follow_ups.supplies(message, likeliest, last):
            if reading := self._answered(last, message):
                return reading
        elif last and self.memory.answer and follow_ups.asks_for_a_part(message, last):
            return Reading(Request(q.Why(self.memory.answer)), self.memory)
        elif last and (query := topics.looked_up(message, text, likeliest, last)):
            request = Request(query, system=self.memory.system)
            asked = replace(last, gist=request.gist, query=query)
            return Reading(request, replace(self.memory, last=asked))
        elif last and (reading := self._going_on(message, likeliest, last)):
            return reading
        reading = self._weighed(message, text, chances)
        if last and isinstance(reading.outcome, Request):
            return self._lost() if topics.strays(reading.outcome.query, text, last) else reading
        return reading

    def _going_on(self, message: Message, kind: str, last: Asked) -> Reading | None:
        """A message that leans on the last one, whatever kind it would be alone."""
        if last.message.says("<?hand>") and message.says("<?bid|call>"):
            message = message.named(Sort.WHO, Person.THEM, "(the )?next (hand|player)")
        if taker := follow_ups.taken_over_by(message, kind, last):
            return self._read(taker, splicing.joined(last, message, taker))
        if follow_ups.is_a_fragment(message, kind, last) and (reading := self._follow_up(message)):
            return reading
        whole = follow_ups.with_its_subject(message, last, self.memory.advised)
        if whole and kind not in _OF_NO_SUBJECT:
            reading = self._weighed(whole, whole.typed, self._chances(whole))
            if isinstance(reading.outcome, Request):
                return reading
            if kind in ("term", "law"):
                return self._in_full(last) or reading
        is_terse = kind == "term" or (
            kind == "measure" and (len(message.parts) <= 2 or last.message.says("<?hand>"))
        )
        if is_terse and follow_ups.is_an_aside(message, last):
            reading = self._read("measure", message) if last.message.says("<?hand>") else None
            if reading and message.says(follow_ups.OF_STRENGTH):
                return reading
            return self._follow_up(message) or self._in_full(last) or self._lost()
        return None

    def _in_full(self, last: Asked) -> Reading | None:
        """What a term or a call means is all in the one answer, whichever part is asked for."""
        if last.kind in ("term", "law", "meaning") and (answer := self.memory.answer):
            return Reading(Request(q.Why(answer)), self.memory)
        return None

    def _lost(self) -> Reading:
        words = "I did not follow that. Try it as a whole question."
        return Reading(NotUnderstoodError(words), self.memory)

    def _chances(self, message: Message) -> dict[str, float]:
        return kinds_of(message, has_a_board=bool(self.context.boards or self.memory.problem))

    def _weighed(self, message: Message, text: str, chances: dict[str, float]) -> Reading:
        last, likeliest = self.memory.last, next(iter(chances))
        left, pooled = 1.0, list[tuple[float, str, Reading]]()
        if last and likeliest == FOLLOW_UP and chances[likeliest] > _SURE:
            chances = {FOLLOW_UP: 1.0}  # a fragment is no question of its own
        tried = dict(self._worth_trying(chances))
        untried = _UNTRIED_MISFITS * (1 - sum(tried.values()))
        for kind, chance in tried.items():
            reading = (
                self._talk(kind, message) if kind in TALK else self._whole(kind, message, text)
            )
            if not reading:
                left -= chance
            elif isinstance(reading.outcome, Request | IncompleteError | NotUnderstoodError):
                pooled.append((chance, kind, reading))
            else:
                left -= chance * _DOUBT_OF_A_FAULT
                pooled.append((chance * (1 - _DOUBT_OF_A_FAULT), kind, reading))
        shares = [(sum(c for c, _, o in pooled if o.gist == r.gist), k, r) for _, k, r in pooled]
        share, chosen, best = max(shares, key=lambda each: each[0], default=(0, "", None))
        left -= sum(c for c, k, r in pooled if {k, chosen} in _KIN and best and r.gist != best.gist)
        is_refused = best and isinstance(best.outcome, NotUnderstoodError)
        if best and share >= max(_SURE * (1 if is_refused else left - untried), _LEAST):
            return best
        is_in_general = likeliest in _OF_TECHNIQUE and left < _SURE
        book = "term" if is_in_general else likeliest
        looked_up = self._read(book, message, text) if book in ("term", "law") else None
        return looked_up or Reading(_unsure(text, chances), self.memory)

    def _worth_trying(self, chances: dict[str, float]) -> Iterator[tuple[str, float]]:
        return (each for each in islice(chances.items(), _MOST_TRIED) if each[1] >= _WORTH_TRYING)

    def _whole(self, kind: str, message: Message, text: str) -> Reading | None:
        """A question of its own, though its "that" or "it" may be the last one's subject."""
        last = self.memory.last
        message = follow_ups.with_what_it_points_to(message, kind, last) if last else message
        return self._read(kind, message, text)

    def _answered(self, last: Asked, reply: Message) -> Reading | None:
        """The question that was waiting, with the thing that it lacked."""
        if isinstance(seat := reply.first("^<who>[ .!]*$"), Seat | Side):
            return _Listener(self.context, replace(self.memory, seat=seat))._read(
                last.kind, last.message
            )
        return self._read(last.kind, splicing.completed(last.message, reply))

    def _follow_up(self, message: Message) -> Reading | None:
        """`None` if it changes nothing, for then it was not understood."""
        if not (last := self.memory.last):
            return None
        whole = splicing.continued(last, message, self.memory.advised)
        if not whole:
            return self._lost()
        if last.kind == "result" and message.says("<?margin|vul|call>|undoubled|made|makes?"):
            return self._read("score", message.spliced(0, 0, "if"))
        reading = self._read(last.kind, whole)
        # A seat equals the side with its number, so the queries are also compared as text.
        is_the_same = (
            reading
            and reading.gist == last.gist
            and (not reading.memory.last or repr(reading.memory.last.query) == repr(last.query))
        )
        return None if is_the_same and not follow_ups.sets_a_condition(message) else reading

    def _talk(self, kind: str, message: Message) -> Reading | None:
        memory, has_notation = self.memory, splicing.has_notation(message)
        is_new = has_notation or kind == FOLLOW_UP
        if is_new and (reading := self._follow_up(message)):
            return reading
        last = memory.last
        if kind == WHY and last and last.kind in _EXPLAINED_BY_A_LINE and not message.says(_SIMPLY):
            line = self._read("line", last.message)
            if (
                line
                and isinstance(line.outcome, Request)
                and isinstance(line.outcome.query, q.BestLine)
            ):
                return replace(line, memory=memory)
        if kind == WHY and memory.answer:
            return Reading(Request(q.Why(memory.answer, message.says(_SIMPLY))), memory)
        if kind == WHY and not has_notation:
            return Reading(
                NotUnderstoodError("Ask me something first, and I will explain it."), memory
            )
        if kind == STATEMENT:
            return self._acknowledged(message)
        alone = message.choose({"can_make": "<?bid>", "tricks": "<?suit>", "score": "<?vul|call>"})
        return (
            self._read(alone, message) if kind == FOLLOW_UP and alone and not memory.last else None
        )

    def _acknowledged(self, message: Message) -> Reading | None:
        if message.says("<?hand>"):
            return self._read("call" if message.says("<?bid>") else "measure", message)
        memory, noted = self.memory, []
        last = memory.last
        if message.says("<?self>") and last and {*last.message.every("<who>")} & _ASKERS:
            return self._read(last.kind, last.message)  # now that "we" is known
        if message.says("<?self>") and (seat := memory.seat) is not None:
            noted.append(f"you are {seat.label if isinstance(seat, Seat) else seat}")
        if system := conditions.system_of(message):
            memory = replace(memory, system=system)
            noted.append(f"you play {system.label}")
        if message.says("<?scoring>"):
            memory = replace(memory, at_matchpoints=message.first("<scoring>"))
            noted.append("it is matchpoints" if memory.at_matchpoints else "it is IMPs")
        return Reading(Request(q.Say(f"Noted: {', and '.join(noted)}.")), memory) if noted else None

    def _read(self, name: str, message: Message, text: str | None = None) -> Reading | None:
        kind, context, memory = KINDS[name], self.context, self.memory
        try:
            if kind.purpose:
                problem = staging.problem_in(message, kind.purpose, memory.problem, context)
                memory = replace(memory, problem=problem)
            scene = staging.stage(message, text or message.typed, kind.purpose, memory, context)
            query = kind.read(scene)
        except IncompleteError as missing:
            return Reading(missing, replace(memory, last=Asked(name, message, is_waiting=True)))
        except KibitzError as fault:
            return Reading(fault, self.memory)
        if query is None:
            return None
        own = None if scene.board is staging.open_board(message, context) else scene.board
        number = message.first("<board>")
        if number and context.boards and not (own or isinstance(query, _NAMING_A_BOARD)):
            query = q.OnBoard(number, query)
        asker = scene.seat(Person.ME) if scene.is_typed else None
        system = conditions.system_of(message) or memory.system
        request = Request(query, own, asker, system, tuple(scene.restated))
        auction = scene.board.auction if scene.is_typed and scene.board else None
        last = Asked(name, message, request.gist, query=query, auction=auction)
        if isinstance(query, q.Say | q.Show):  # turning to a board leaves nothing to follow up
            return Reading(request, replace(memory, last=memory.last if name == "thanks" else None))
        return Reading(request, replace(memory, last=last))


_NAMING_A_BOARD = q.Show | q.Conditions | q.OtherTables


def _unsure(text: str, chances: dict[str, float]) -> NotUnderstoodError:
    lacking = {
        "term": "That is not in my glossary.",
        "law": "My notes on the laws do not cover that, so call the director.",
    }
    if why := lacking.get(next(iter(chances))):
        return NotUnderstoodError(why, tuple(each.heading for each in nearest_entries(text)))
    likely = [KINDS[k] for k, chance in chances.items() if chance >= _WORTH_TRYING and k in KINDS]
    nearest = [kind.examples[0] for kind in likely if kind.examples]
    return NotUnderstoodError("I did not follow that.", tuple(nearest[:3]))
