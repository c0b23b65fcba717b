// The engine is stored in Brotli, which makes it a quarter smaller than gzip does, on a host that
// compresses nothing too. Not every browser can unpack that for a script, so a decoder comes along.

import startDecoder, { BrotliDecStream, BrotliStreamResultCode } from "brotli-dec-wasm/web";

/** Small enough that unpacking one never holds up the page. */
const PIECE_BYTES = 512 << 10;

const asWasm = (bytes?: ReadableStream) => new Response(bytes, { headers: { "Content-Type": "application/wasm" } });

export async function unpackEngine(engine: Response, decoder: Response) {
  await startDecoder({ module_or_path: asWasm(decoder.body?.pipeThrough(new DecompressionStream("gzip"))) });
  const stream = new BrotliDecStream();
  const unpack = new TransformStream<Uint8Array, Uint8Array>({
    async transform(packed, unpacked) {
      for (;;) {
        const { buf, code, input_offset } = stream.dec(packed, PIECE_BYTES);
        unpacked.enqueue(buf);
        if (code !== BrotliStreamResultCode.NeedsMoreOutput) return;
        packed = packed.subarray(input_offset);
        await new Promise((resume) => setTimeout(resume));
      }
    },
  });
  return WebAssembly.compileStreaming(asWasm(engine.body?.pipeThrough(unpack)));
}
