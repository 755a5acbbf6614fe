#include "transforms/edit/render/render.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "transforms/core/move_all.hpp"
#include "transforms/core/text.hpp"
#include "transforms/edit/render/command_printer.hpp"
#include "transforms/edit/render/hcl_printer.hpp"
#include "transforms/edit/render/verify.hpp"
#include "transforms/edit/scalar_printer.hpp"
#include "transforms/edit/yaml/printer.hpp"

namespace migrate {
namespace {

class Renderer {
 public:
  Renderer(const std::vector<const Edit*>& edits, Verify verify) : verify_(verify) {
    for (const Edit* edit : edits) draft_.apply(*edit);
    for (const auto& [node, state] : draft_.states()) touch(*node);
  }

  Rendering run() && {
    while (!pending_.empty()) {
      auto deepest = pending_.extract(std::prev(pending_.end()));
      const Region& region = *deepest.key().second;
      std::vector<const Node*>& touched = deepest.mapped();
      std::sort(touched.begin(), touched.end());
      touched.erase(std::unique(touched.begin(), touched.end()), touched.end());
      if (empties(region)) continue;
      try {
        TextEdits edits =
            is_data(region.language) ? print_data(region, touched) : print_flat(region, touched);
        if (verify_ == Verify::Yes && result_.failures.empty()) check(region, touched, edits);
        hand_up(region, std::move(edits));
      } catch (const Refusal& refusal) {
        fail(region, {0, region.text.size()}, refusal.what());
      }
    }
    return std::move(result_);
  }

 private:
  void touch(const Node& node) { pending_[{node.region->depth(), node.region}].push_back(&node); }

  void fail(const Region& region, Span span, std::string reason) {
    result_.failures.push_back({locate(region, span).span, std::move(reason)});
  }

  /// A comma-separated list that lost its last piece goes with whatever held it.
  bool empties(const Region& region) {
    if (region.goes_when_emptied.empty() || !draft_.children(region.root()).empty()) return false;
    for (const Node* node : region.goes_when_emptied) {
      draft_.apply({.op = Edit::Op::Remove, .node = node});
      touch(*node);
      touch(*node->parent);
    }
    return true;
  }

  TextEdits print_data(const Region& region, const std::vector<const Node*>& touched) {
    const YamlPrinter printer(region, draft_, touched);
    TextEdits edits;
    for (const Node* document : printer.documents()) {
      const std::size_t before = edits.size();
      try {
        printer.print(*document, edits);
      } catch (const Refusal& refusal) {
        edits.resize(before);
        fail(region, document->span, refusal.what());
      }
    }
    printer.finish(edits);
    return edits;
  }

  bool is_removed(const Node& node) const {
    const Draft::State* state = draft_.state(node);
    return (state != nullptr && state->removed) ||
           (node.parent != nullptr && is_removed(*node.parent));
  }

  TextEdits print_children(const Node& list) const {
    const Language language = list.region->language;
    if (language == Language::Hcl) return print_hcl_removals(list, draft_);
    return language == Language::List ? print_pieces(list, draft_) : print_words(list, draft_);
  }

  /// In these languages nothing moves, so each node is printed on its own.
  TextEdits print_flat(const Region& region, const std::vector<const Node*>& touched) {
    TextEdits edits;
    TextEdits of_lists;
    for (const Node* node : touched) {
      if (node->inserted || is_removed(*node)) continue;
      try {
        if (region.language == Language::PowerShell)
          throw Refusal("PowerShell and cmd scripts are not edited");
        print_scalar(*node, draft_, edits);
        if (!draft_.state(*node)->slots) continue;
        for (TextEdit& edit : print_children(*node)) of_lists.push_back(std::move(edit));
      } catch (const Refusal& refusal) {
        fail(region, node->span, refusal.what());
      }
    }
    // Text added to the end of a word comes before a new word at the same offset.
    for (TextEdit& edit : of_lists) edits.push_back(std::move(edit));
    if (!normalize(edits)) throw Refusal("two edits overlap");
    return edits;
  }

  void hand_up(const Region& region, TextEdits edits) {
    if (region.host == nullptr) {
      // Text that is appended to a file has a region of its own, and follows the file's edits.
      if (&region == &region.source->regions().front()) std::swap(edits, result_.edits);
      move_all(edits, result_.edits);
      return;
    }
    for (TextEdit& edit : edits) edit.span = edit.span.shifted(region.host_offset);
    draft_.splice(*region.host, std::move(edits));
    touch(*region.host);
  }

  void check(const Region& region, const std::vector<const Node*>& touched,
             const TextEdits& edits) {
    if (!is_verifiable(region.language) || edits.empty()) return;
    for (const Node* root : mismatched_roots(region, touched, draft_, edits)) {
      fail(region, root->span, "the edited text would not read back as intended");
    }
  }

  Verify verify_;
  Draft draft_;
  /// Touched nodes by region, the deepest last.
  std::map<std::pair<std::size_t, const Region*>, std::vector<const Node*>> pending_;
  Rendering result_;
};

/// The root of the file's own region that a node lies in.
const Node* outermost_root(const Node* node) {
  while (node->region->host != nullptr) node = node->region->host;
  while (node->parent != nullptr) node = node->parent;
  return node;
}

/// Splits the edits of a long YAML stream between documents, so that no draft covers all of it.
/// Each document keeps the order of its edits.
std::vector<std::vector<const Edit*>> in_portions(std::vector<const Edit*> edits) {
  constexpr std::size_t kPortion = 2048;
  std::vector<std::vector<const Edit*>> portions;
  const auto stays_in_its_document = [](const Edit* edit) {
    const Node* document = outermost_root(edit->node);
    return document->region->language == Language::Yaml && document->region->actions.empty() &&
           (edit->parent == nullptr || outermost_root(edit->parent) == document);
  };
  if (edits.size() <= kPortion || !std::ranges::all_of(edits, stays_in_its_document)) {
    portions.push_back(std::move(edits));
    return portions;
  }
  std::unordered_map<const Node*, std::size_t> counts;
  for (const Edit* edit : edits) ++counts[outermost_root(edit->node)];
  std::unordered_map<const Node*, std::size_t> portion_of;
  std::size_t before = 0;
  for (const Node* document : outermost_root(edits.front()->node)->region->roots) {
    portion_of[document] = before / kPortion;
    before += counts[document];
  }
  portions.resize((before / kPortion) + 1);
  for (const Edit* edit : edits) portions[portion_of[outermost_root(edit->node)]].push_back(edit);
  return portions;
}

}  // namespace

Rendering render(std::vector<const Edit*> edits, Verify verify) {
  const auto by_stage = [](const Edit* a, const Edit* b) { return a->stage < b->stage; };
  if (!std::is_sorted(edits.begin(), edits.end(), by_stage)) {
    std::stable_sort(edits.begin(), edits.end(), by_stage);
  }
  const std::vector<std::vector<const Edit*>> portions = in_portions(std::move(edits));
  if (portions.size() == 1) return Renderer(portions.front(), verify).run();
  Rendering whole;
  for (const std::vector<const Edit*>& portion : portions) {
    Rendering part = Renderer(portion, verify).run();
    move_all(part.edits, whole.edits);
    move_all(part.failures, whole.failures);
  }
  if (!normalize(whole.edits)) {
    whole.failures.push_back({{0, whole.edits.back().span.end}, "two edits overlap"});
  }
  return whole;
}

std::string obstacle_to(std::vector<const Edit*> edits) {
  const auto meets_template = [](const Edit* edit) {
    if (edit->op == Edit::Op::Enclose) return true;
    const bool restructures = edit->op == Edit::Op::Place || edit->op == Edit::Op::Remove;
    const Region& region = *edit->node->region;
    if (!restructures || !region.actions.empty()) return restructures;
    return !edit->node->inserted && contains(edit->node->span.of(region.text), "{{");
  };
  if (std::none_of(edits.begin(), edits.end(), meets_template)) return {};
  std::map<std::size_t, std::vector<const Edit*>> by_file;
  for (const Edit* edit : edits) by_file[edit->node->region->source->number].push_back(edit);
  for (auto& [number, of_file] : by_file) {
    const Rendering rendering = render(std::move(of_file), Verify::No);
    if (!rendering.failures.empty()) return rendering.failures.front().reason;
  }
  return {};
}

const Node& site_of(const Edit& edit) {
  const Node* node = edit.node;
  while (node->inserted) node = node->parent;
  return *node;
}

}  // namespace migrate
