#pragma once

#include "transforms/model/pass.hpp"

namespace migrate {

/// `chart-stop`: a chart that must be deployed at one release before it goes on to the next.
Check check_chart_stop(const Rule& rule, const Selection& selection);
/// `chart-option`: an option of Helm's that an upgrade of some charts does not survive.
Check check_chart_option(const Rule& rule, const Selection& selection);
/// `installer-upgrade`: a release or an installer's object whose upgrade needs a step by hand.
Check check_installer_upgrade(const Rule& rule, const Selection& selection);
/// `chart-copy`: a copy of an upstream chart that is older than the target.
Check check_chart_copy(const Rule& rule, const Selection& selection);
/// `chart-value`: reports a value, however it is given.
Check check_chart_value(const Rule& rule, const Selection& selection);
/// `chart-default`: writes out a value whose default changes, in each release that leaves it unset.
Check check_chart_default(const Rule& rule, const Selection& selection);
/// `chart-image`: values that held a whole image reference become registry, repository and tag.
Check check_chart_image(const Rule& rule, const Selection& selection);

}  // namespace migrate
