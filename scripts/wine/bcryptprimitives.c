/* Libraries written in Rust, such as pydantic's, take random bytes from here. Wine 8 lacks it. */

unsigned char SystemFunction036(void *buffer, unsigned long length); /* RtlGenRandom */

__declspec(dllexport) int ProcessPrng(void *buffer, unsigned long long length) {
  return SystemFunction036(buffer, length);
}
