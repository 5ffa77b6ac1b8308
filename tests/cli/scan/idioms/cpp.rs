//! What a scan reads out of C++.

use super::finds;

#[test]
fn throws_streams_and_statuses() {
    let code = r#"POOL_NAMESPACE_BEGIN
namespace ErrorText { const char* const CLOSED = "the pool is closed"; }

class POOL_API Exhausted : public std::runtime_error {
 public:
  Exhausted() POOL_NOEXCEPT : std::runtime_error("every slot is taken") {}
};
struct Stale : std::exception {
  const char* what() const noexcept override { return "the slot is stale"; }
};

Status Pool::take(const std::string& name, int size) {
  throw std::invalid_argument("no slot named " + name);
  throw pool::LeaseError(ErrorText::CLOSED);
  throw usage_error{R"x(call "open()" first)x"};
  std::ostringstream out;
  out << "size " << size << " is odd";
  throw std::range_error(out.str());
  throw std::runtime_error(fmt::format("{} slots are left", size));
  POOL_CHECK(size > 0, "a pool of ", size, " slots is useless");
  LOG(ERROR) << "the reaper of " << name << " has stopped";
  LOG(INFO) << "could not reuse " << name;
  std::cout << "taking a slot" << std::endl;
  throw Error(ErrorCode::notAPool, "GIF");
  return Status::Corruption("slot table is torn");
}
"#;
    let expected = [
        "Exhausted: every slot is taken",
        "Stale: the slot is stale",
        "invalid_argument: no slot named {name}",
        "LeaseError: the pool is closed",
        "usage_error: call \"open()\" first",
        "range_error: size {size} is odd",
        "runtime_error: {size} slots are left",
        "a pool of {size} slots is useless",
        "the reaper of {name} has stopped",
        "slot table is torn",
    ];
    finds("pool.h", code, &expected);
}
