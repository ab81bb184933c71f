// The scene's own meshes, with the buildings cut open.

import {
  BackSide,
  Box3,
  BufferGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshLambertMaterial,
} from "three";
import { DoubleSide, FrontSide, RepeatWrapping, SRGBColorSpace, type Texture, TextureLoader, Vector3 } from "three";

import { type SceneData } from "../data";
import { Ground } from "./backs";
import { type Stage } from "./stage";
import { forEachTriangle, unpack } from "./unpack";

type Surface = Mesh<BufferGeometry, MeshLambertMaterial>;
type Faces = Pick<Mesh, "geometry" | "matrix">;

const BACK_BRIGHTNESS = 0.45;

async function loadTexture(url: string): Promise<Texture> {
  const texture = await new TextureLoader().loadAsync(url);
  const wrap = RepeatWrapping;
  return Object.assign(texture, { flipY: false, colorSpace: SRGBColorSpace, anisotropy: 4, wrapS: wrap, wrapT: wrap });
}

/** Adds the ends of each line in which the mesh meets the level `height`. */
function addSection(mesh: Faces, height: number, ends: Vector3[]): void {
  const positions = mesh.geometry.getAttribute("position");
  const vertex = new Vector3();
  const place = (index: number): Vector3 => vertex.fromBufferAttribute(positions, index).applyMatrix4(mesh.matrix);
  const above = Float32Array.from({ length: positions.count }, (_, index) => place(index).y - height);
  const cross = (from: number, to: number): void => {
    const [first = 0, second = 0] = [above[from], above[to]];
    if (first > 0 !== second > 0)
      ends.push(
        place(from)
          .clone()
          .lerp(place(to), first / (first - second)),
      );
  };
  forEachTriangle(mesh.geometry, (a, b, c) => {
    cross(a, b);
    cross(b, c);
    cross(c, a);
  });
}

export class Factory {
  readonly bounds = new Box3();
  private readonly buildings: Surface[] = [];
  private readonly contents: { mesh: Mesh; base: number }[] = [];
  private readonly innerFaces: Faces[] = [];
  /** The line of the cut. On an outer wall, which vanishes from behind, it would hang in the air. */
  private readonly section = new LineSegments(new BufferGeometry(), new LineBasicMaterial({ color: 0x2b3442 }));

  static async load(data: SceneData, stage: Stage): Promise<Factory> {
    const textures = await Promise.all(data.textures.map(loadTexture));
    const geometries = await Promise.all(data.meshes.map((parts) => Promise.all(parts.map(unpack))));
    const factory = new Factory();
    const group = new Group().add(factory.section);
    for (const node of data.nodes) {
      data.meshes[node.mesh]?.forEach((part, i) => {
        const material = new MeshLambertMaterial({
          color: part.colour,
          map: textures[part.texture ?? -1] ?? null,
          vertexColors: part.hasColours,
          flatShading: true,
          side: node.isBuilding ? FrontSide : DoubleSide,
          clippingPlanes: node.isBuilding ? [stage.cut] : null,
        });
        const mesh = new Mesh(geometries[node.mesh]?.[i], material);
        mesh.matrixAutoUpdate = false;
        mesh.matrix.fromArray(node.matrix);
        group.add(mesh);
        factory.take(mesh, node.isBuilding);
      });
    }
    factory.addBacks();
    stage.scene.add(group);
    return factory;
  }

  cutAt(height: number): void {
    const ends: Vector3[] = [];
    for (const faces of this.innerFaces) addSection(faces, height, ends);
    this.section.geometry.dispose();
    this.section.geometry = new BufferGeometry().setFromPoints(ends);
    for (const { mesh, base } of this.contents) mesh.visible = base < height;
  }

  private addBacks(): void {
    const ground = new Ground(this.buildings, this.bounds);
    for (const mesh of this.buildings) {
      const material = Object.assign(mesh.material.clone(), { side: BackSide });
      material.clippingPlanes = mesh.material.clippingPlanes;
      material.color.multiplyScalar(BACK_BRIGHTNESS);
      const backs = new Mesh(ground.innerFaces(mesh), material);
      mesh.add(backs);
      this.innerFaces.push({ geometry: backs.geometry, matrix: mesh.matrix });
    }
  }

  private take(mesh: Surface, isBuilding: boolean): void {
    mesh.geometry.computeBoundingBox();
    const box = (mesh.geometry.boundingBox ?? new Box3()).clone().applyMatrix4(mesh.matrix);
    this.bounds.union(box);
    if (isBuilding) this.buildings.push(mesh);
    else this.contents.push({ mesh, base: box.min.y });
  }
}
