"""Someone who uses the pages through requests alone, with a cookie jar as a browser has."""

import asyncio
import html
import re

import httpx

from whydx.views.web.app import create_app
from whydx.views.web.watching import WatchedRules

HIDDEN = re.compile(r'<input type="hidden" name="([^"]*)" value="([^"]*)"')


class Person:
    """Sends each page's hidden fields on with the next form. No network is involved."""

    def __init__(self, rule_file=None, app=None, **options):
        self.app, self.cookies = app or create_app(WatchedRules(rule_file), **options), {}
        self.start()

    def request(self, method, path, **details):
        async def send():
            transport = httpx.ASGITransport(self.app)
            async with httpx.AsyncClient(transport=transport, cookies=self.cookies) as client:
                response = await client.request(
                    method, f"http://localhost{path}", follow_redirects=True, **details
                )
                self.cookies = client.cookies
                return response

        return asyncio.run(send())

    def see(self, response):
        self.response, self.key = response, response.url.path.split("/")[1]
        self.form = {html.unescape(n): html.unescape(v) for n, v in HIDDEN.findall(response.text)}
        unseen = r"<style>.*</style>|<script>.*</script>|<[^>]*>"
        self.text = " ".join(html.unescape(re.sub(unseen, " ", response.text, flags=re.S)).split())
        return self

    def start(self):
        return self.see(self.request("GET", "/"))

    def open(self, page):
        return self.see(self.request("GET", f"/{self.key}/{page}"))

    def press(self, action, **fields):
        return self.see(self.request("POST", f"/{self.key}/{action}", data={**self.form, **fields}))

    def know(self, answers):
        return self.open("findings").press("known", **{f"known:{n}": value for n, value in answers.items()})

    def download(self, suffix=".json", **fields):
        return self.request("POST", f"/{self.key}/patient", data={**self.form, "format": suffix, **fields})

    def upload(self, content):
        return self.see(self.request("POST", f"/{self.key}/open", files={"saved": ("ca bệnh.json", content)}))

    @property
    def answers(self):
        """Those that count, as a saved file has them."""
        page = self.request("GET", f"/{self.key}/result").text
        saved = self.download(**dict(HIDDEN.findall(page))).json()
        return {answer["finding"]: answer["value"] for answer in saved["answers"]}

    @property
    def rules(self):
        return re.findall(r'<th scope="row">(.*?)</th>', self.response.text)
