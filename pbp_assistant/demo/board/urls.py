"""machina's pages, and the login that it leaves to the site."""

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LoginView, LogoutView
from django.contrib.staticfiles.views import serve
from django.urls import include, path
from machina import urls
from machina.apps.forum.views import IndexView

urlpatterns = [
    path("accounts/login/", LoginView.as_view(), name="login"),
    path("accounts/logout/", LogoutView.as_view(), name="logout"),
    path("static/<path:path>", serve, {"insecure": True}),
    # A guest would otherwise get an empty list of forums.
    path("", login_required(IndexView.as_view())),
    path("", include(urls)),
]
