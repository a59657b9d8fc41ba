#include <map>
/**
 * @author Anneliese Kroll
 */
class Client {
  std::string token_ = "membervalue";
  std::string passwd_;
public:
  Client() : passwd_("initvalue") {}
  std::map<std::string, std::string> headers = {{"Accept", "application/json"}, {"X-Api-Key", "headervalue"}};
};
constexpr std::string_view WEBHOOK_SECRET{R"(rawvalue)"};
auto pw = "suffixvalue"s;
