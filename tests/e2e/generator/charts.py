"""Random small charts, whose templates take parts of objects from values and conditions."""
import json
from dataclasses import dataclass, field

import yaml

from .fields import DURATION, FIXED_KEYS, is_free, other_value
from .subjects import pick_objects


@dataclass
class Chart:
    """Every object that it renders has `tag` in its name."""

    tag: str
    files: dict = field(default_factory=dict)
    defaults: dict = field(default_factory=dict)
    # Values that a user might give, which the plugin never sees. With the defaults they take every
    # branch: the first flips each condition, and the second flips some.
    overrides: tuple = field(default_factory=lambda: ({}, {}))


def may_vary(path):
    return len(path) > 1 and not FIXED_KEYS & set(path) and is_free(path) and path[-2:] != ("command", 0)


def is_string_map(value):
    return isinstance(value, dict) and all(isinstance(item, str) for item in value.values()) and not FIXED_KEYS & value.keys()


class TemplateWriter:
    def __init__(self, chart, rng):
        self.chart, self.rng = chart, rng
        self.helpers = []

    def value(self, default, *others):
        """Adds a value, and returns its reference."""
        name = f"v{len(self.chart.defaults)}"
        self.chart.defaults[name] = default
        self.chart.overrides[0][name] = others[0]
        self.chart.overrides[1][name] = self.rng.choice([default, *others])
        return f".Values.{name}"

    def scalar(self, value, path):
        is_subcommand = path[-2:-1] in [("command",), ("args",)] and "=" not in value
        if not may_vary(path) or is_subcommand or self.rng.random() < 0.8:
            return json.dumps(value).replace("{{", '{{ \"{{\" }}')
        if isinstance(value, str) and value.startswith("--") and "=" in value:
            flag, setting = value.split("=", 1)
            if self.rng.random() < 0.2:
                return f'{{{{ printf "{flag}=%s" {self.value(setting, other_value(setting, self.rng))} | quote }}}}'
            if self.rng.random() < 0.2:
                return f'"{flag}={{{{ join "," {self.value(setting.split(","), setting.split(",")[::-1])} }}}}"'
            return f'"{flag}={{{{ {self.value(setting, other_value(setting, self.rng))} }}}}"'
        if isinstance(value, str) and DURATION.fullmatch(value) and self.rng.random() < 0.3:
            return f'"{{{{ {self.value(int(value[:-1]), 7)} }}}}{value[-1]}"'
        quote = self.rng.choice([" | quote"] * 4 + [" | toString | quote"]) if isinstance(value, str) else ""
        if isinstance(value, str) and self.rng.random() < 0.3:
            return f"{{{{ {self.value('', other_value(value, self.rng))} | default {json.dumps(value)}{quote} }}}}"
        return f"{{{{ {self.value(value, other_value(value, self.rng))}{quote} }}}}"

    def block(self, value, path, margin):
        """The lines of a collection that comes from a value or a named template, or None."""
        width, choice = len(margin), self.rng.random()
        if choice > 0.16 or not may_vary(path):
            return None
        if choice < 0.03:
            body = self.lines(value, path, "")
            name = f"{self.chart.tag}.part{len(self.helpers)}"
            self.helpers.append("\n".join([f'{{{{- define "{name}" -}}}}', *body, "{{- end }}\n"]))
            return [f'{margin}{{{{- include "{name}" . | nindent {width} }}}}']
        # Some are empty by default, or can be emptied.
        reference = self.value(*self.rng.choice([(value, value), (value, value), (type(value)(), value), (value, None)]))
        if choice < 0.09 and is_string_map(value):
            self.chart.overrides[0][reference.rpartition(".")[2]] = other_value(value, self.rng)
            written = [f'{margin}log-dir: "/var/log"'] if str(path[-1]).endswith("Args") and self.rng.random() < 0.5 else []
            return [*written, f"{margin}{{{{- range $key, $value := {reference} }}}}", f"{margin}{{{{ $key }}}}: {{{{ $value | quote }}}}", f"{margin}{{{{- end }}}}"]
        if choice < 0.1:
            return [f"{margin}{{{{ toJson {reference} }}}}"]
        if choice < 0.13:
            return [f"{margin}{{{{- toYaml {reference} | nindent {width} }}}}"]
        return [f"{{{{ toYaml {reference} | indent {width} }}}}"]

    def entry(self, lead, value, path, margin):
        if not isinstance(value, (dict, list)):
            return [f"{margin}{lead} {self.scalar(value, path)}"]
        if not value:
            return [f"{margin}{lead} {json.dumps(value)}"]
        inner = margin + "  "
        lines = self.block(value, path, inner) or self.lines(value, path, inner)
        if lead == "-" and not lines[0].lstrip().startswith("{{"):
            return [f"{margin}- {lines[0].lstrip()}", *lines[1:]]
        return [margin + lead, *lines]

    def conditional(self, lead, value, path, margin):
        lines, choice = self.entry(lead, value, path, margin), self.rng.random()
        if choice > 0.15 or not may_vary(path):
            return lines
        if choice < 0.04 and isinstance(value, str) and lead != "-":
            reference = self.value(*self.rng.sample([value, ""], 2))
            return [f"{margin}{{{{- with {reference} }}}}", f"{margin}{lead} {{{{ . | quote }}}}", f"{margin}{{{{- end }}}}"]
        switch = self.value(*self.rng.sample([True, False], 2))
        if choice < 0.06:
            lines += [f"{margin}{{{{- else }}}}", *self.entry(lead, other_value(value, self.rng), path, margin)]
        start, end = self.rng.choice([("{{- if %s }}", "{{- end }}")] * 3 + [("{{ if %s }}", "{{ end }}")])
        return [margin + start % switch, *lines, margin + end]

    def lines(self, value, path, margin):
        children = value.items() if isinstance(value, dict) else enumerate(value)
        leads = ((f"{step}:" if isinstance(step, str) else "-", step, child) for step, child in children)
        return [line for lead, step, child in leads for line in self.conditional(lead, child, (*path, step), margin)]


def random_chart(upgrade, rng, tag):
    chart = Chart(tag)
    writer = TemplateWriter(chart, rng)
    for number, manifest in enumerate(pick_objects(upgrade, rng, tag)):
        chart.files[f"templates/{number}.yaml"] = "\n".join(writer.lines(manifest, (), "")) + "\n"
    chart.files["templates/_parts.tpl"] = "".join(writer.helpers)
    chart.files["values.yaml"] = yaml.safe_dump(json.loads(json.dumps(chart.defaults)), sort_keys=False)
    chart.files["Chart.yaml"] = f"apiVersion: v2\nname: {tag}\nversion: 0.1.0\n"
    return chart
