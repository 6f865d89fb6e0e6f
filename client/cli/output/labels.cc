#include "client/cli/output/labels.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace snakepit::cli {
namespace {

// The file's name, and then its folders from the innermost outward.
std::vector<std::string> PartsFromTheEnd(const std::string& path) {
  std::error_code ignored;
  std::vector<std::string> parts = absl::StrSplit(
      std::filesystem::absolute(path, ignored).lexically_normal().string(), '/',
      absl::SkipEmpty());
  std::ranges::reverse(parts);
  return parts;
}

std::string BuiltInLabel(const std::string& full_name,
                         const std::vector<v1::BotDescription>& catalog) {
  constexpr absl::string_view kHashMark = "=sha256:";
  constexpr size_t kHashDigits = 8;
  const std::pair<std::string, std::string> parts =
      absl::StrSplit(full_name, absl::MaxSplits(':', 1));
  std::set<std::string> defaults;
  for (const v1::BotDescription& bot : catalog) {
    if (bot.name() != parts.first) continue;
    for (const v1::BotParameter& parameter : bot.parameters())
      defaults.insert(parameter.name() + "=" + parameter.default_value());
  }
  std::vector<std::string> settings =
      absl::StrSplit(parts.second, ',', absl::SkipEmpty());
  std::erase_if(settings, [&](const auto& one) { return defaults.count(one); });
  for (std::string& setting : settings) {
    const size_t mark = absl::string_view(setting).find(kHashMark);
    if (mark != std::string::npos)
      setting = setting.substr(0, mark + kHashMark.size() + kHashDigits);
  }
  return absl::StrCat(parts.first, settings.empty() ? "" : ":",
                      absl::StrJoin(settings, ","));
}

// Returns the path in FILE.py or FILE.py:key=value, and "" for any other bot.
std::string ScriptOf(const v1::BotSpec& bot) {
  const std::string name = absl::AsciiStrToLower(bot.name()) + ":";
  const size_t suffix = name.find(".py:");
  const bool is_script = bot.revision() == 0 && suffix != std::string::npos &&
                         !absl::StartsWith(name, "exec:") &&
                         !absl::StrContains(name.substr(0, suffix), "://");
  return is_script ? bot.name().substr(0, suffix + 3) : "";
}

std::map<std::string, int> CountLabels(const std::vector<std::string>& labels) {
  std::map<std::string, int> counts;
  for (const std::string& label : labels) ++counts[label];
  return counts;
}

}  // namespace

std::vector<std::string> FileLabels(const std::vector<std::string>& paths) {
  std::vector<std::vector<std::string>> files;
  files.reserve(paths.size());
  for (const std::string& path : paths) {
    files.push_back(path.empty() ? std::vector<std::string>()
                                 : PartsFromTheEnd(path));
  }
  std::vector<std::string> labels;
  for (const std::vector<std::string>& parts : files) {
    auto shared = parts.begin();
    for (const std::vector<std::string>& other : files) {
      if (other != parts)
        shared = std::max(shared, std::ranges::mismatch(parts, other).in1);
    }
    if (shared != parts.end()) ++shared;
    labels.push_back(
        absl::StrJoin(std::make_reverse_iterator(shared), parts.rend(), "/"));
  }
  return labels;
}

std::vector<std::string> RunLabels(
    const std::vector<LabelSource>& runs,
    const std::vector<v1::BotDescription>& catalog) {
  std::vector<std::string> paths;
  std::vector<std::string> scripts;
  for (const LabelSource& run : runs) {
    paths.push_back(run.path);
    scripts.push_back(ScriptOf(run.bot));
  }
  std::vector<std::string> labels = FileLabels(scripts);
  for (size_t i = 0; i < runs.size(); ++i) {
    const v1::BotSpec& bot = runs[i].bot;
    if (!runs[i].name.empty()) {
      labels[i] = runs[i].name;
    } else if (bot.revision() > 0) {
      labels[i] = BuiltInLabel(bot.name(), catalog);
      const auto is_later_revision = [&](const LabelSource& other) {
        return other.bot.name() == bot.name() &&
               other.bot.revision() > bot.revision();
      };
      if (std::ranges::any_of(runs, is_later_revision)) {
        absl::StrAppend(&labels[i],
                        absl::StrContains(labels[i], ':') ? "," : ":",
                        "revision=", bot.revision());
      }
    } else {
      labels[i] += bot.name().substr(scripts[i].size());
    }
  }
  const std::vector<std::string> files = FileLabels(paths);
  std::map<std::string, int> counts = CountLabels(labels);
  for (size_t i = 0; i < runs.size(); ++i) {
    if (counts[labels[i]] > 1 && !files[i].empty())
      absl::StrAppend(&labels[i], " (", files[i], ")");
  }
  counts = CountLabels(labels);
  std::map<std::string, int> numbers;
  for (std::string& label : labels) {
    if (counts[label] > 1) absl::StrAppend(&label, " (", ++numbers[label], ")");
  }
  return labels;
}

void LabelBots(const std::vector<v1::BattleBot*>& bots,
               const std::vector<v1::BotDescription>& catalog) {
  std::vector<LabelSource> sources;
  const auto key = [](const v1::BattleBot* bot) {
    return std::pair(bot->spec().name(), bot->spec().revision());
  };
  std::map<std::pair<std::string, uint32_t>, size_t> places;
  for (const v1::BattleBot* bot : bots) {
    if (places.emplace(key(bot), sources.size()).second)
      sources.push_back({bot->spec()});
  }
  const std::vector<std::string> labels = RunLabels(sources, catalog);
  for (v1::BattleBot* bot : bots)
    bot->mutable_spec()->set_name(labels[places[key(bot)]]);
}

}  // namespace snakepit::cli
