from django import forms

from campaigns.forms import FacesField, LineField, TextField, WholeNumberField
from characters.models import STORY, Character


class IdentityForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Character
        fields = ["name", "origin", *STORY]
        field_classes = {"name": LineField, "origin": LineField} | dict.fromkeys(
            (*STORY, "gear"), TextField
        )
        help_texts = {"origin": "Where they come from, in a few words."}
        widgets = {name: forms.Textarea({"rows": 2}) for name in (*STORY, "gear")}

    def story(self) -> list[forms.BoundField]:
        return [self[name] for name in STORY]


class SheetForm(IdentityForm):
    silver = WholeNumberField(label="Silver pieces", min_value=0, max_value=999_999_999)

    class Meta(IdentityForm.Meta):
        fields = ["name", "origin", "gear", "silver", *STORY]


class DiceForm(forms.Form):
    """Real dice in the builder, where the campaign allows them."""

    faces = FacesField(label="Your own dice", required=False)
    purse = FacesField(label="Your own die for silver", required=False)
