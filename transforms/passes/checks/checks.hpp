#pragma once

#include "transforms/model/pass.hpp"

namespace migrate {

/// `large-crd`: a CRD that no longer fits the annotation of a client-side apply.
Check check_large_crd(const Rule& rule, const Selection& selection);
/// `old-url`: a flag whose URL names a branch or tag from before some release.
Check check_old_url(const Rule& rule, const Selection& selection);
/// `selector-namespace`: a resource selector for a namespace other than its policy's.
Check check_selector_namespace(const Rule& rule, const Selection& selection);
/// `spread`: what a policy's spread constraints must satisfy as a group.
Check check_spread(const Rule& rule, const Selection& selection);
/// `override-order`: override policies whose order by name differs from their order by specificity.
Check check_override_order(const Rule& rule, const Selection& selection);
/// `lua-call`: functions of Lua's string library that a `luaScript` may no longer call.
Check check_lua_call(const Rule& rule, const Selection& selection);
/// `webhooks`: entries that a user's own copy of a webhook configuration must lose or gain.
Check check_webhooks(const Rule& rule, const Selection& selection);
/// `role`: permissions that a user's own copy of a component's role must gain.
Check check_role(const Rule& rule, const Selection& selection);
/// `crd-copy`: a copy of the product's CRDs that lacks what a later release adds.
Check check_crd_copy(const Rule& rule, const Selection& selection);
/// `crd-bundle`: a download of the product's CRDs from an older release than its components.
Check check_crd_bundle(const Rule& rule, const Selection& selection);

}  // namespace migrate
