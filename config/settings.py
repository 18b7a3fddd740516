"""Settings come from `FOOTPATH_SECTION__NAME` variables, then from `footpath.toml` in the home folder."""

import tomllib
from ipaddress import IPv4Address, IPv4Network, IPv6Network
from pathlib import Path
from typing import Any

from pydantic import Field, FilePath, IPvAnyAddress, SecretStr, ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from footpath.config.errors import FootpathError
from footpath.config.home import home_folder
from footpath.config.learning import Learning, Section

SETTINGS_FILE = "footpath.toml"


class WikiSettings(Section):
    api_url: str = Field("", pattern=r"^(https?://[^/\s]+/(\S*/)?api\.php)?$")
    user: str = ""
    password: SecretStr = SecretStr("")
    secret: SecretStr = SecretStr("")
    ca_file: FilePath | None = None
    timeout_seconds: float = Field(60, gt=0)


class StoreSettings(Section):
    url: SecretStr = SecretStr("")


class ScheduleSettings(Section):
    poll_seconds: float = Field(5, gt=0)
    refit_minutes: float = Field(60, gt=0)
    score_minutes: float = Field(60, gt=0)
    tune_days: float = Field(7, ge=0)
    lists_per_second: float = Field(100, gt=0)


class ServiceSettings(Section):
    host: IPvAnyAddress = IPv4Address("127.0.0.1")
    port: int = Field(0, ge=0, le=65535)


class ClusterSettings(Section):
    address: str = ""
    timeout_seconds: float = Field(15, gt=0)


class NoticeSettings(Section):
    edit_readers: int = Field(20, ge=6)
    settle_minutes: float = Field(30, ge=0)


class SpiderSettings(Section):
    allowed_networks: tuple[IPv4Network | IPv6Network, ...] = ()
    ca_file: FilePath | None = None
    delay_seconds: float = Field(5, gt=0, le=3600)
    revisit_days: float = Field(7, gt=0, le=3650)
    pages_per_rule: int = Field(200, ge=1)
    page_kilobytes: int = Field(2000, ge=1, le=100_000)
    timeout_seconds: float = Field(20, gt=0, le=600)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="FOOTPATH_", env_nested_delimiter="__", frozen=True)

    home: Path
    wiki: WikiSettings = WikiSettings()
    store: StoreSettings = StoreSettings()
    schedule: ScheduleSettings = ScheduleSettings()
    service: ServiceSettings = ServiceSettings()
    monitoring: ServiceSettings = ServiceSettings()
    cluster: ClusterSettings = ClusterSettings()
    notices: NoticeSettings = NoticeSettings()
    spider: SpiderSettings = SpiderSettings()
    learning: Learning = Learning()

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings


def load_settings() -> Settings:
    home = home_folder()
    path = home / SETTINGS_FILE
    try:
        written: dict[str, Any] = tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
        written["home"] = home
        return Settings(**written).model_copy(update={"home": home})
    except (OSError, UnicodeError, tomllib.TOMLDecodeError) as error:
        raise FootpathError(f"Cannot read {path}: {error}") from error
    except ValidationError as error:
        faults = "; ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
        raise FootpathError(f"Wrong setting in {path} or a FOOTPATH_ variable. {faults}") from error
