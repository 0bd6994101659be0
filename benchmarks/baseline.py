"""The yardstick: Django's default middleware and untuned Channels. It never gets our tuning.

A POST to an empty view sends one fixed line to the sockets. So does a message on a socket, which
is the bare relay.
"""

from asgiref.sync import async_to_sync
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.http import HttpRequest, HttpResponse
from django.urls import path

settings.configure(
    SECRET_KEY="only for the benchmark",
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    INSTALLED_APPS=[
        f"django.contrib.{app}" for app in ("auth", "contenttypes", "sessions", "messages")
    ],
    MIDDLEWARE=[
        "django.middleware.security.SecurityMiddleware",
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.common.CommonMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
        "django.middleware.clickjacking.XFrameOptionsMiddleware",
    ],
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}},
    CHANNEL_LAYERS={"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}},
)
LINE = {"type": "line", "text": "Somebody rolled a 7."}


def empty(request: HttpRequest) -> HttpResponse:
    async_to_sync(get_channel_layer().group_send)("table", LINE)
    return HttpResponse(status=204)


class Listener(AsyncWebsocketConsumer):  # type: ignore[misc]
    groups = ["table"]

    async def connect(self) -> None:
        await self.accept()
        await self.line(LINE)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.channel_layer.group_send("table", LINE)

    async def line(self, message: dict[str, str]) -> None:
        await self.send(message["text"])


urlpatterns = [path("do", empty)]
application = ProtocolTypeRouter({"http": get_asgi_application(), "websocket": Listener.as_asgi()})
