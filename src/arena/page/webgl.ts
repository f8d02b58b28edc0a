import type { Rect } from '../../core/geometry.ts';
import type { Context } from '../scene.ts';

const VERTEX_SHADER = `attribute vec2 corner; varying vec2 place;
void main() { place = vec2(corner.x + 1.0, 1.0 - corner.y) / 2.0; gl_Position = vec4(corner, 0.0, 1.0); }`;
const FRAGMENT_SHADER = `precision highp float; varying vec2 place; uniform sampler2D picture;
void main() { gl_FragColor = texture2D(picture, place); }`;
const COVERING_TRIANGLE = [-1, -1, 3, -1, -1, 3];

function startProgram(gl: WebGLRenderingContext): void {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX_SHADER],
    [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
  ] as const) {
    const shader = gl.createShader(type) as WebGLShader;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.bindAttribLocation(program, 0, 'corner');
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(COVERING_TRIANGLE), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
}

/** Shows `source` through WebGL, uploading only the areas that changed. As in most games, the buffer is not kept. */
export function presentWithWebGl(canvas: HTMLCanvasElement, source: Context): (areas: Rect[]) => void {
  const gl = canvas.getContext('webgl', { antialias: false, depth: false });
  if (!gl) throw new Error('This browser has no WebGL. Without a GPU, start it with --enable-unsafe-swiftshader.');
  startProgram(gl);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, canvas.width, canvas.height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
  for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, name, gl.NEAREST);
  for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, name, gl.CLAMP_TO_EDGE);
  return (areas) => {
    for (const { x, y, width, height } of areas) {
      gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, gl.RGBA, gl.UNSIGNED_BYTE, source.getImageData(x, y, width, height));
    }
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };
}
