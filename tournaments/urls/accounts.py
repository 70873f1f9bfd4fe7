from django.contrib.auth.views import LogoutView
from django.urls import path

from tournaments.views.accounts import joining, passwords, people

urlpatterns = [
    path("login/", passwords.LogIn.as_view()),
    path("logout/", LogoutView.as_view(next_page="/")),
    path("account/", passwords.Account.as_view()),
    path("reset/<uidb64>/<token>/", passwords.ResetPassword.as_view()),
    path("welcome/<slug:token>/", joining.welcome),
    path("join/<slug:token>/", joining.join),
    path("signup/", joining.sign_up),
    path("manage/people/", people.people),
]
