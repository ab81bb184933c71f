using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Animations;
using UnityEngine;
using UnityEngine.AI;

namespace Scan2Scene.Editor
{
    /// <summary>Turns an agent's FBX file into a prefab that walks, beside that file.</summary>
    static class AgentPrefab
    {
        public static FactoryAgent Make(string file, float walkSpeed, World world)
        {
            LoopClips(file);
            var root = new GameObject(Path.GetFileNameWithoutExtension(file));
            var model = AssetDatabase.LoadAssetAtPath<GameObject>(file);
            var body = (GameObject)PrefabUtility.InstantiatePrefab(model, root.transform);
            Animator animator;
            if (!body.TryGetComponent(out animator)) animator = body.AddComponent<Animator>();
            animator.runtimeAnimatorController = MakeController(file);

            NavMeshAgent walker = root.AddComponent<NavMeshAgent>();
            walker.radius = world.Radius;
            walker.height = world.Height;
            walker.speed = world.Speed;
            walker.angularSpeed = 360;
            root.AddComponent<FactoryAgent>().walkSpeed = walkSpeed;

            GameObject prefab = PrefabUtility.SaveAsPrefabAsset(root, Path.ChangeExtension(file, "prefab"));
            Object.DestroyImmediate(root);
            return prefab.GetComponent<FactoryAgent>();
        }

        static void LoopClips(string file)
        {
            var importer = (ModelImporter)AssetImporter.GetAtPath(file);
            ModelImporterClipAnimation[] clips = importer.defaultClipAnimations;
            foreach (ModelImporterClipAnimation clip in clips) clip.loopTime = true;
            importer.clipAnimations = clips;
            importer.SaveAndReimport();
        }

        /// <summary>One state for each clip, under the clip's name.</summary>
        static AnimatorController MakeController(string file)
        {
            var controller = AnimatorController.CreateAnimatorControllerAtPath(Path.ChangeExtension(file, "controller"));
            foreach (var clip in AssetDatabase.LoadAllAssetRepresentationsAtPath(file).OfType<AnimationClip>())
            {
                controller.AddMotion(clip);
            }
            return controller;
        }
    }
}
