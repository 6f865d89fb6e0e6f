#include "server/access/tls_files.h"

#include <openssl/pem.h>
#include <openssl/x509.h>

#include <memory>

#include "server/access/setting_file.h"
#include "server/base/status_macros.h"

namespace snakepit {
namespace {

// Null unless `text` holds such an object.
template <typename Object>
auto ParsePem(const std::string& text,
              Object* (*read)(BIO*, Object**, pem_password_cb*, void*),
              void (*destroy)(Object*)) {
  const std::unique_ptr<BIO, decltype(&BIO_free)> source(
      BIO_new_mem_buf(text.data(), static_cast<int>(text.size())), BIO_free);
  // Else OpenSSL would ask at the terminal.
  const auto no_password = [](char*, int, int, void*) { return -1; };
  return std::unique_ptr<Object, decltype(destroy)>(
      read(source.get(), nullptr, no_password, nullptr), destroy);
}

}  // namespace

absl::StatusOr<TlsFiles> ReadTlsFiles(const std::string& certificate_path,
                                      const std::string& key_path) {
  if (certificate_path.empty() || key_path.empty())
    return absl::InvalidArgumentError("give both --tls-cert and --tls-key");
  TlsFiles files;
  ASSIGN_OR_RETURN(files.certificates,
                   ReadSettingFile("--tls-cert", certificate_path));
  ASSIGN_OR_RETURN(files.key, ReadSettingFile("--tls-key", key_path));
  const auto certificate =
      ParsePem(files.certificates, PEM_read_bio_X509, X509_free);
  if (certificate == nullptr)
    return BadFile("--tls-cert", certificate_path, "it is no PEM certificate");
  const auto key = ParsePem(files.key, PEM_read_bio_PrivateKey, EVP_PKEY_free);
  if (key == nullptr) {
    return BadFile("--tls-key", key_path,
                   "it is no PEM private key, or it has a password");
  }
  if (X509_check_private_key(certificate.get(), key.get()) != 1)
    return BadFile("--tls-key", key_path, "it is not the key of --tls-cert");
  return files;
}

}  // namespace snakepit
