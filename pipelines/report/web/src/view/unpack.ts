// Reads the triangles that pipelines/report/page/packing.cpp writes.

import {
  BufferAttribute,
  BufferGeometry,
  Color,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  SRGBColorSpace,
} from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";

import { bytesOf, type Packed } from "../data";

/** A vertex is x, y, z, u and v as floats, then four bytes of sRGB. */
const VERTEX_BYTES = 24;
const COLOUR_OFFSET = 20;

function linearColours(vertices: Uint8Array, count: number): BufferAttribute {
  const colours = new Float32Array(count * 3);
  const colour = new Color();
  for (let i = 0; i < count; ++i) {
    const level = (channel: number): number => (vertices[i * VERTEX_BYTES + COLOUR_OFFSET + channel] ?? 0) / 255;
    colour.setRGB(level(0), level(1), level(2), SRGBColorSpace).toArray(colours, i * 3);
  }
  return new BufferAttribute(colours, 3);
}

export async function unpack(packed: Packed): Promise<BufferGeometry> {
  await MeshoptDecoder.ready;
  const vertices = new Uint8Array(packed.vertexCount * VERTEX_BYTES);
  const indices = new Uint8Array(packed.indexCount * 4);
  MeshoptDecoder.decodeVertexBuffer(vertices, packed.vertexCount, VERTEX_BYTES, bytesOf(packed.vertices));
  MeshoptDecoder.decodeIndexBuffer(indices, packed.indexCount, 4, bytesOf(packed.indices));

  const floats = new InterleavedBuffer(new Float32Array(vertices.buffer), VERTEX_BYTES / 4);
  const geometry = new BufferGeometry()
    .setIndex(new BufferAttribute(new Uint32Array(indices.buffer), 1))
    .setAttribute("position", new InterleavedBufferAttribute(floats, 3, 0))
    .setAttribute("uv", new InterleavedBufferAttribute(floats, 2, 3));
  return packed.hasColours ? geometry.setAttribute("color", linearColours(vertices, packed.vertexCount)) : geometry;
}

/** Calls `visit` with the indices of each triangle's corners. */
export function forEachTriangle(geometry: BufferGeometry, visit: (a: number, b: number, c: number) => void): void {
  const { index } = geometry;
  for (let i = 0; index && i < index.count; i += 3) visit(index.getX(i), index.getX(i + 1), index.getX(i + 2));
}
