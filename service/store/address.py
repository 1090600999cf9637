"""A database's address, as libpq, a managed host or an ORM writes it, turned into what the driver takes."""

import os
import re
import ssl
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote, urlencode

from service.runtime.settings import SettingError

URL = re.compile(
    r"(?:jdbc:)?(?:postgres|postgresql|postgis|pgsql)(?:\+\w+)?://"
    r"(?:(?P<user>[^:/?]*?)(?::(?P<password>[^/]*))?@)?(?P<hosts>[^/?@]*)(?:/(?P<dbname>[^?]*))?(?:\?(?P<query>.*))?",
    re.IGNORECASE,
)
KEYWORD = re.compile(r"\s*(\w+)\s*=\s*(?:'((?:\\.|[^'\\])*)'|((?:\\.|[^\s'\\])+))\s*")
HOST = re.compile(r"(?:\[(.+)\]|([^:]*|.*:.*:.*))(?::(\d*))?")

OTHER_NAMES = {
    "ApplicationName": "application_name",
    "channelBinding": "channel_binding",
    "connectTimeout": "connect_timeout",
    "currentSchema": "search_path",
    "database": "dbname",
    "schema": "search_path",
}
SSL_MODES = {"true": "verify-full", "1": "verify-full", "false": "disable", "0": "disable", "no-verify": "require"}
# Parameters that only tune other clients' sockets, pools or statements. None affects security, so they are dropped.
IGNORED = re.compile(
    r"keepalives\w*|tcp_user_timeout|tcpKeepAlive|client_encoding|fallback_application_name|load_balance_hosts"
    r"|sslcompression|sslsni|gssdelegation|m(in|ax)_protocol_version|connection_limit|pool\w*|socket_?[tT]imeout"
    r"|pgbouncer|(prepared_)?statement_cache_size|prepare(_t|T)hreshold|prepared_statements|targetServerType"
    r"|supa|uselibpqcompat|encoding|reconnect|conn_max_age|serverVersion|charset"
)
# Postgres's other settings all have _ or . in their names, so any other plain word is a mistake.
PLAIN_WORDS = re.compile(
    r"host|hostaddr|port|dbname|user|password|passfile|service|options|krbsrvname|gsslib"
    r"|ssl(mode|cert|key|rootcert|crl|password|negotiation)|(?i:timezone|datestyle|intervalstyle|jit|geqo|role|xml\w+)"
)
# As in db_host or unix_sock.
LIKE_A_PLACE = re.compile(r"(?:.*_)?(?:host|hostname|port|addr|address|server|sock|socket)(?:_.*)?", re.IGNORECASE)
DOT_NET = re.compile(r";\s*(?:host|server|data source|port|database|dbname|user ?(?:id|name)?|uid)\s*=", re.IGNORECASE)
FORMS = "postgresql://user:password@host:port/database, or as host=... port=... dbname=... user=..."
ESCAPING = "In a password, write / as %2F, ? as %3F and @ as %40"
# Protections that the driver lacks, each with the values that ask for none.
LACKING = {
    "gssencmode": ("disable", "prefer"),
    "sslcertmode": ("allow",),
    "require_auth": (),
    "requirepeer": (),
    "sslcrldir": (),
    "sslidentity": (),
}
VARIABLES = {
    "host": "PGHOST",
    "hostaddr": "PGHOSTADDR",
    "port": "PGPORT",
    "channel_binding": "PGCHANNELBINDING",
    "connect_timeout": "PGCONNECT_TIMEOUT",
    "target_session_attrs": "PGTARGETSESSIONATTRS",
    **{name: "PG" + name.replace("_", "").upper() for name in (*LACKING, "sslmode", "sslrootcert")},
}
NO_CHANNEL_BINDING = (
    "Chronicler's driver cannot do channel_binding=require, so it verifies the server's certificate in its place, "
    "as sslmode=verify-full does. If the certificate is not from a public authority, name its root with sslrootcert=."
)


class Address(NamedTuple):
    # One for each host, in order.
    urls: list[str]
    connect_seconds: float | None
    # With several hosts, a standby is passed over unless target_session_attrs asks for one.
    primary_only: bool
    wants_channel_binding: bool
    search_path: str | None


def read_address(text: str) -> Address:
    """What is not known here goes to Postgres as a setting. No error quotes the address, which holds a password."""
    given = {OTHER_NAMES.get(name, name): value for name, value in _parameters(text).items() if value}
    _translate_tls(given)
    inherited = {} if "service" in given else VARIABLES
    options = {name: value for name, variable in inherited.items() if (value := os.environ.get(variable))} | given
    for name, harmless in LACKING.items():
        if name in options and options.pop(name) not in harmless:
            raise _unusable(f"the driver cannot enforce its {name}. Remove that, and use sslmode=verify-full")
    wants_binding = _settle_tls(options)
    hosts = _hosts(options)
    seconds = options.pop("connect_timeout", "0")
    if not seconds.isdecimal():
        raise _unusable("its connect_timeout is not a number of seconds")
    if options.get("search_path") == "public":
        del options["search_path"]  # It changes nothing, and a pooler would refuse it.
    if options.get("target_session_attrs") in ("any", "primary", "read-write"):
        del options["target_session_attrs"]
    kept = {name: value for name, value in options.items() if not IGNORED.fullmatch(name)}
    for name in kept:
        if LIKE_A_PLACE.fullmatch(name) or not (PLAIN_WORDS.fullmatch(name) or re.search(r"[_.]", name)):
            raise _unusable(f"`{name}` is not a parameter that Chronicler knows. Write the address as {FORMS}")
    urls = [f"postgresql://?{urlencode(kept | host, quote_via=quote)}" for host in hosts]
    primary_only = len(urls) > 1 and "target_session_attrs" not in kept
    return Address(urls, int(seconds) or None, primary_only, wants_binding, kept.get("search_path"))


def _parameters(text: str) -> dict[str, str]:
    if url := URL.fullmatch(text):
        hosts = [HOST.fullmatch(host) for host in url["hosts"].split(",")]
        if not all(hosts):
            raise _unusable(f"a port is not a number. {ESCAPING}")
        if url["user"] is None and "@" in (url["dbname"] or ""):
            raise _unusable(f"it has an @ after the host. {ESCAPING}")
        parts = {name: url[name] or "" for name in ("user", "password", "dbname")}
        parts["host"] = ",".join(host[1] or host[2] for host in hosts if host)
        parts["port"] = ",".join(host[3] or "" for host in hosts if host)
        pairs = [pair.partition("=") for pair in (url["query"] or "").split("&") if pair]
        query = {unquote(name): value.replace("+", " ") for name, _, value in pairs}
        return {name: unquote(value) for name, value in (parts | query).items()}
    if DOT_NET.search(re.sub(r"'[^']*'", "", text)):
        raise _unusable(f"it is a .NET or ODBC connection string, with semicolons. Write it as {FORMS}")
    if KEYWORD.sub("", text):
        raise _unusable(f"write it as {FORMS}")
    return {name: re.sub(r"\\(.)", r"\1", quoted or bare) for name, quoted, bare in KEYWORD.findall(text)}


def _hosts(options: dict[str, str]) -> list[dict[str, str]]:
    if "hostaddr" in options:
        if options.get("sslmode") == "verify-full":
            raise _unusable("with hostaddr, the driver cannot verify the host's name. Give only host")
        options["host"] = options.pop("hostaddr")
    hosts, ports = options.pop("host", "").split(","), options.pop("port", "").split(",")
    if (len(hosts) > 1 and not all(hosts)) or any(re.match(r"[^/]*[\s;=]", host) for host in hosts):
        raise _unusable("a host is empty, or is not a name, an address or a folder")
    ports *= len(hosts) if len(ports) == 1 else 1
    if len(ports) != len(hosts) or not all(port.isdecimal() and int(port) < 2**16 for port in ports if port):
        raise _unusable("it needs one port, or one for each host, each a number up to 65535")
    bracketed = [f"[{host}]" if re.fullmatch(r"[^/\[]*:.*:.*", host) else host for host in hosts]
    return [
        {name: value for name, value in (("host", host), ("port", port)) if value}
        for host, port in zip(bracketed, ports, strict=True)
    ]


def _translate_tls(given: dict[str, str]) -> None:
    """Translate JDBC's TLS parameters to libpq's. As in JDBC, `sslmode` wins over `ssl`."""
    factory, switch = given.pop("sslfactory", "LibPQFactory").rpartition(".")[2], given.pop("ssl", "")
    if factory == "NonValidatingFactory":
        if given.get("sslmode", "").startswith("verify"):
            raise _unusable("its sslmode verifies the server, and its sslfactory says not to. Remove one of them")
        switch = "require" if SSL_MODES.get(switch.lower()) == "verify-full" else switch
    elif factory != "LibPQFactory":
        raise _unusable("its sslfactory is a Java class. Remove that, and use sslmode and sslrootcert")
    if switch:
        given.setdefault("sslmode", switch)


def _settle_tls(options: dict[str, str]) -> bool:
    """Set `sslmode` to the strictest that any parameter asks for. Returns whether channel binding was required."""
    if options.pop("requiressl", "0") == "1":
        options.setdefault("sslmode", "require")
    if (mode := options.get("sslmode", "").lower()) in SSL_MODES:
        options["sslmode"] = SSL_MODES[mode]
    binding = options.pop("channel_binding", "prefer")
    if binding not in ("disable", "prefer", "require"):
        raise _unusable("its channel_binding is not disable, prefer or require")
    if options.pop("sslaccept", "") == "strict" or binding == "require" or options.get("sslrootcert") == "system":
        options["sslmode"] = "verify-full"
    has_own_roots = "sslrootcert" in options or _has_root_file()
    if options.get("sslrootcert") == "system" or (options.get("sslmode") == "verify-full" and not has_own_roots):
        if not (roots := ssl.get_default_verify_paths().cafile):
            raise _unusable("this system has no file of root certificates to verify the server by. Set sslrootcert")
        options["sslrootcert"] = roots
    return binding == "require"


def _has_root_file() -> bool:
    try:
        return (Path.home() / ".postgresql/root.crt").exists()
    except (OSError, RuntimeError):  # A container's user may have no home.
        return False


def _unusable(why: str) -> SettingError:
    return SettingError(f"CHRONICLER_DATABASE_URL cannot be used: {why}.")
