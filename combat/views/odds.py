"""The luck page, and forecasts."""

from collections import defaultdict

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from bestiary import library
from bestiary.forms import count_field
from campaigns.access import gm_only, page, seated
from campaigns.forms import WholeNumberField, valid
from campaigns.models import Seat
from campaigns.throttle import throttle
from characters.party import load_table
from combat import forecasts
from combat.charts import Column, columns
from combat.luck import luck_of
from rulesets.forecast.engine import Forecast, Job, standing_groups
from rulesets.refusal import Refusal
from rulesets.table.muster import MAX_FOES, encounter_offer
from rulesets.wording import capital

ROUNDS_CHARTED = 12


@require_safe
@seated
def luck(request: HttpRequest, seat: Seat) -> HttpResponse:
    return page(request, seat, "combat/luck.html", people=luck_of(seat.campaign))


class SizesForm(forms.Form):
    """How many of each foe: those of a prepared encounter, and those on the table."""

    def __init__(self, request: HttpRequest, seat: Seat, bound: bool) -> None:
        super().__init__(request.GET if bound else None)
        key = request.GET.get("encounter", "")
        rows = seat.campaign.encounters
        self.encounter = get_object_or_404(rows, key=key.replace("\0", "")) if key else None
        self.table = load_table(seat.campaign)
        self.squads = library.squads(self.encounter) if self.encounter else ()
        self.groups = standing_groups(self.table)
        for n, squad in enumerate(self.squads):
            self.fields[f"squad{n}"] = count_field(
                capital(squad.creature.name), initial=squad.count
            )
        for group, members in self.groups.items():
            self.fields[group] = WholeNumberField(
                label=f"{members[0].kind}, on the table",
                initial=len(members),
                min_value=0,
                max_value=MAX_FOES,
                required=False,
            )

    def job(self) -> Job:
        data = valid(self)
        counts = (data[f"squad{n}"] for n in range(len(self.squads)))
        squads = tuple(replace(s, count=n) for s, n in zip(self.squads, counts, strict=True) if n)
        sizes = {
            key: data[key] for key, now in self.groups.items() if data[key] not in (None, len(now))
        }
        if sum(sizes.values()) > MAX_FOES:
            raise Refusal(f"A table holds {MAX_FOES} foes at most.")
        return forecasts.job_for(self.table, squads, sizes)


@require_safe
@gm_only
def forecast_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = SizesForm(request, seat, bound=False)
    start = form.encounter and encounter_offer("", (), form.encounter.key).key
    return page(request, seat, "combat/forecast.html", form=form, start=start)


def _lengths(result: Forecast) -> list[Column]:
    """Longer fights are counted in bands of several rounds."""
    usual = max((n for n, share in result.rounds.items() if share >= 0.005), default=1)
    width = -(-usual // ROUNDS_CHARTED)
    last = (usual - 1) // width
    shares: defaultdict[int, float] = defaultdict(float)
    for length, share in result.rounds.items():
        shares[min(last, (length - 1) // width)] += share
    tail = "+" * (width > 1 or max(result.rounds) > usual)
    labels = (f"{band * width + 1}{tail * (band == last)}" for band in range(last + 1))
    return columns({label: (100 * shares[band], 0.0) for band, label in enumerate(labels)})


@require_safe
@gm_only
def forecast_result(request: HttpRequest, seat: Seat) -> HttpResponse:
    """First an estimate, which asks for the full forecast as soon as it is shown."""
    template, full = "combat/forecast_result.html", "full" in request.GET
    try:
        throttle("forecast", seat.key)
        job = SizesForm(request, seat, bound=True).job()
        result = forecasts.run(job, *(forecasts.FULL if full else forecasts.ESTIMATE))
    except Refusal as refusal:
        return page(
            request, seat, template, refusal=refusal, busy=isinstance(refusal, forecasts.Busy)
        )
    return page(request, seat, template, result=result, lengths=_lengths(result), full=full)
