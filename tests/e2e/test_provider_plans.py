"""A provider's upgrade stops at the releases that convert what is stored."""
import json

import pytest


@pytest.mark.parametrize(
    ("running", "target", "stops"),
    [
        ("openstack=v0.6", "openstack=v1beta2", ["v0.7", "v0.10", "v0.15"]),
        ("openstack=v0.12", "openstack=v1beta2", ["v0.15"]),
        ("rke2=v0.2", "rke2=v1beta2", ["v0.21", "v0.22"]),
        ("proxmox=v0.7", "proxmox=v0.9", ["v0.8", "v0.9"]),
    ],
)
def test_stops(migrate, running, target, stops):
    plan = json.loads(migrate("plan", "--from", running, "--to", target, "-o", "json").stdout)
    (product,) = plan["products"]
    assert [stop["to"] for stop in product["stops"]] == stops
