from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def attachment(content: object, title: str, extension: str, content_type: str) -> HttpResponse:
    """Only the letters and digits of a user's title reach the header."""
    disposition = content_disposition_header(True, f"{slugify(title)}.{extension}")
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
