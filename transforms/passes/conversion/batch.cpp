#include "transforms/passes/conversion/batch.hpp"

#include "transforms/views/index.hpp"

namespace migrate {
namespace {

/// Enough work to be worth handing to a thread.
constexpr std::size_t kItemsPerBatch = 256;

std::size_t file_of(const ConversionItem& item) { return item.file->source.number; }

DisjointSets linked_files(const ConversionItems& items, std::size_t files) {
  DisjointSets sets(files);
  for (std::size_t i = 0; i < items.size(); ++i) {
    const ConversionItem& item = items[i];
    if (item.holder != npos) sets.join(file_of(item), file_of(items[item.holder]));
    for (const std::size_t link : item.links) sets.join(file_of(item), file_of(items[link]));
    for (const Operation& operation : item.operations) {
      sets.join(file_of(item), operation.path->region->source->number);
    }
  }
  return sets;
}

}  // namespace

std::vector<Batch> make_batches(const ConversionItems& items, std::size_t files,
                                std::vector<std::size_t>& places) {
  DisjointSets sets = linked_files(items, files);
  std::vector<std::size_t> batch_of_set(files, npos);
  std::vector<Batch> batches;
  places.reserve(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    std::size_t& batch = batch_of_set[sets.group_of(file_of(items[i]))];
    if (batch == npos) {
      if (batches.empty() || batches.back().members.size() >= kItemsPerBatch) {
        batches.push_back({.places = &places});
      }
      batch = batches.size() - 1;
    }
    places.push_back(batches[batch].members.size());
    batches[batch].members.push_back(i);
  }
  return batches;
}

}  // namespace migrate
