// Counts the matches of a pattern in a tree of folders.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <future>
#include <iostream>
#include <map>
#include <memory>
#include <mutex>
#include <regex>
#include <string>
#include <vector>

namespace finder {

namespace fs = std::filesystem;

struct Node {
  std::string name;
  std::size_t hits = 0;
  std::vector<std::unique_ptr<Node>> children;
};

class Matcher {
public:
  explicit Matcher(const std::string &pattern) : pattern(pattern, std::regex::extended) {}

  std::size_t count(const fs::path &file) const {
    std::ifstream in(file);
    std::size_t hits = 0;
    for (std::string line; std::getline(in, line);)
      hits += std::distance(std::sregex_iterator(line.begin(), line.end(), pattern), {});
    return hits;
  }

private:
  std::regex pattern;
};

struct Style {
  int indent = 2;
  std::string bullet = "- ";

  int width() {
    return [*this](this auto &&self) { return indent; }();
  }

  std::string prefix(int depth) { return std::string(depth * width(), ' ') + bullet; }
};

class Report {
public:
  Report(Matcher matcher, int indent) : matcher(std::move(matcher)), indent(indent) {}

  std::unique_ptr<Node> scan(const fs::path &path) {
    auto node = std::make_unique<Node>();
    node->name = path.filename().string();
    if (!fs::is_directory(path)) {
      node->hits = matcher.count(path);
      std::scoped_lock lock(mutex);
      byExtension[path.extension().string()] += node->hits;
      return node;
    }
    std::vector<std::future<std::unique_ptr<Node>>> pending;
    for (const auto &entry : fs::directory_iterator(path))
      pending.push_back(std::async([this, entry] { return scan(entry.path()); }));
    for (auto &child : pending)
      node->children.push_back(child.get());
    return node;
  }

  std::size_t print(const Node &root, std::ostream &out) {
    std::size_t total = 0;
    auto walk = [&total, &out, this](this auto self, const Node &node, int depth) -> void {
      total += node.hits;
      out << Style{indent}.prefix(depth) << node.name << ' ' << node.hits << '\n';
      for (const auto &child : node.children)
        self(*child, depth + 1);
    };
    walk(root, 0);
    for (const auto &[extension, hits] : byExtension)
      out << extension << ": " << hits << '\n';
    return total;
  }

private:
  Matcher matcher;
  int indent;
  std::mutex mutex;
  std::map<std::string, std::size_t> byExtension;
};

} // namespace finder

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  finder::Report report(finder::Matcher(argv[1]), 2);
  return report.print(*report.scan(argv[2]), std::cout) == 0;
}
