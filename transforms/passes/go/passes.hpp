#pragma once

#include <memory>

#include "transforms/model/pass.hpp"

namespace migrate::go {

/// `go-upgrade`: moves a Go module to a new release of a dependency.
std::unique_ptr<Pass> make_upgrade_pass(const Rules& rules, const Selection& selection);
/// `go-use`: points at imports, symbols, fields and code that need a person.
std::unique_ptr<Pass> make_use_pass(const Rules& rules, const Selection& selection);
/// `go-rbac-marker`: moves `+kubebuilder:rbac` markers to a new API group.
std::unique_ptr<Pass> make_marker_pass(const Rules& rules, const Selection& selection);
/// `go-test-fixtures`: points at tests that expect the old version of a manifest that moves.
Check check_test_fixtures(const Rule& rule, const Selection& selection);
/// `provider-check`: what a Cluster API provider has to do for a new contract.
std::unique_ptr<Pass> make_provider_pass(const Rules& rules, const Selection& selection);

}  // namespace migrate::go
