#include "io/network_file.h"

#include "io/network_json.h"
#include "io/state_dict.h"

namespace crease {

Network readNetwork(std::string_view bytes, Activation activation) {
  requireAtMost(static_cast<double>(bytes.size()), limits::kFileBytes, "bytes in the file");
  if (looksLikeSafetensors(bytes)) return networkFromStateDict(readSafetensors(bytes), activation);
  // torch.save writes a zip of pickles, or with its older format a bare pickle.
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with('\x80')) {
    fail(ErrorCode::InvalidFile,
         {"This is a pickle or a zip, as torch.save writes. A pickle can run code, so Crease does not open it. Use "
          "safetensors.torch.save_file(model.state_dict(), path)."});
  }
  if (bytes.size() <= 8 && bytes.find('{') != 0) fail(ErrorCode::InvalidFile, {"The file is empty or cut off."});
  if (bytes.substr(0, 1024).find('{') == std::string_view::npos) {
    fail(ErrorCode::InvalidFile, {"This is neither a Crease network (JSON) nor a safetensors file."});
  }
  return networkFrom(Record::parse(bytes, ErrorCode::InvalidFile).field());
}

}  // namespace crease
