from typing import Any

from django import forms

from campaigns.forms import FacesField, LineField

MAX_MESSAGE = 1000


class CommandForm(forms.Form):
    command = forms.SlugField(max_length=64, required=False)


class PlayForm(CommandForm):
    offer = forms.CharField(max_length=200)


class UndoForm(CommandForm):
    step = forms.SlugField(max_length=12)


class MessageForm(CommandForm):
    text = LineField(label="Message", max_length=MAX_MESSAGE)
    to = forms.SlugField(max_length=12, required=False)


class RealDiceForm(forms.Form):
    """The throws typed so far for one command, and the one being typed now."""

    real = forms.BooleanField(required=False)
    finish = forms.BooleanField(required=False)
    thrown = forms.RegexField(r"^[0-9 /]*$", max_length=4000, required=False)
    sides = forms.IntegerField(min_value=2, max_value=1000, required=False)
    seed = forms.IntegerField(required=False)
    faces = FacesField(required=False)

    def clean_sides(self) -> Any:
        field = self.fields["faces"]
        assert isinstance(field, FacesField)
        field.sides = self.cleaned_data["sides"] or 6
        return self.cleaned_data["sides"]

    def throws(self) -> list[tuple[int, ...]]:
        data = self.cleaned_data
        earlier = [tuple(map(int, part.split())) for part in data["thrown"].split("/") if part]
        return [*earlier, data["faces"]] if data["sides"] and not data["finish"] else earlier
