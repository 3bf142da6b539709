#include "setup/receipt.hpp"

#include "state/locations.hpp"
#include "state/stored_record.hpp"

namespace belay {
namespace {

std::string receipt_file() {
  return data_folder() + "/installed.json";
}

}  // namespace

Receipt load_receipt() {
  return load_record<Receipt>(receipt_file()).value_or(Receipt());
}

Result<> save_receipt(const Receipt& receipt) {
  return receipt.files.empty() ? remove_path(receipt_file()) : save_record(receipt_file(), receipt);
}

}  // namespace belay
