"""One visitor's connection to a throwaway wiki."""

from typing import Any

import requests

# Footpath counts no crawlers, so visitors have to look like a browser.
USER_AGENT = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36"


class ApiError(Exception):
    def __init__(self, code: str, info: str) -> None:
        super().__init__(f"{code}: {info}")
        self.code = code


class ApiSession:
    """`http` holds the cookies and headers, and serves for requests that are not API calls."""

    def __init__(self, url: str) -> None:
        self.url = url
        self.http = requests.Session()
        self.http.trust_env = False
        self.http.headers["User-Agent"] = USER_AGENT

    def call(self, action: str, **parameters: Any) -> Any:
        """POSTs and returns the whole answer, in format version 2. An API error is raised as `ApiError`."""
        fields = {"action": action, "format": "json", "formatversion": 2, **parameters}
        answer = self.http.post(f"{self.url}/api.php", data=fields, timeout=120).json()
        if "error" in answer:
            raise ApiError(answer["error"]["code"], answer["error"]["info"])
        return answer

    def token(self, kind: str = "csrf") -> str:
        return str(self.call("query", meta="tokens", type=kind)["query"]["tokens"][f"{kind}token"])

    def write(self, action: str, **parameters: Any) -> Any:
        """A call with a CSRF token: `write("move", **{"from": "A", "to": "B"})`."""
        return self.call(action, token=self.token(), **parameters)

    def edit(self, title: str, text: str) -> int:
        """Returns the page's id."""
        return int(self.write("edit", title=title, text=text)["edit"]["pageid"])

    def view(self, title: str, **query: Any) -> requests.Response:
        return self.http.get(f"{self.url}/index.php", params={"title": title, **query}, timeout=120)

    def log_in(self, user: str, password: str) -> None:
        """A name with `@` is a bot password's."""
        token = self.token("login")
        if "@" in user:
            outcome = self.call("login", lgname=user, lgpassword=password, lgtoken=token)["login"]
        else:
            form = {"username": user, "password": password, "logintoken": token, "loginreturnurl": self.url}
            outcome = self.call("clientlogin", **form)["clientlogin"]
        if outcome.get("result") != "Success" and outcome.get("status") != "PASS":
            raise ApiError("login", str(outcome))
