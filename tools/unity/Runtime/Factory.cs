using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

namespace Scan2Scene
{
    /// <summary>Runs the layout's agents while it is enabled. Leave it at the origin.</summary>
    public sealed class Factory : MonoBehaviour
    {
        [Serializable]
        public struct Model
        {
            [Tooltip("As world.json names it.")]
            public string file;
            public FactoryAgent prefab;
        }

        public TextAsset worldFile;
        public NavMeshData navMesh;
        public Model[] models = new Model[0];
        public int seed = 1;

        readonly List<NavMeshLinkInstance> links = new List<NavMeshLinkInstance>();
        NavMeshDataInstance floor;

        /// <summary>Null while the factory is not running.</summary>
        public Crew Crew { get; private set; }

        public static Vector3 ToVector(Spot spot)
        {
            return new Vector3(spot.X, spot.Y, spot.Z);
        }

        void OnEnable()
        {
            var world = new World(worldFile.text);
            if (navMesh != null) floor = NavMesh.AddNavMeshData(navMesh);
            foreach (Link link in world.Links) links.Add(NavMesh.AddLink(ToLinkData(link, world.Speed)));
            Crew = new Crew(world, Spawn, seed);
        }

        void Update()
        {
            Crew?.Step(Time.deltaTime);
        }

        void OnDisable()
        {
            Crew?.Dispose();
            Crew = null;
            foreach (FactoryAgent agent in GetComponentsInChildren<FactoryAgent>(true)) Destroy(agent.gameObject);
            foreach (NavMeshLinkInstance link in links) NavMesh.RemoveLink(link);
            links.Clear();
            floor.Remove();
        }

        IBody Spawn(AgentGroup group)
        {
            FactoryAgent prefab = Array.Find(models, model => model.file == group.Model).prefab;
            FactoryAgent agent = Instantiate(prefab, ToVector(group.Start.Position), Quaternion.identity, transform);
            agent.name = group.Role;
            return agent;
        }

        static NavMeshLinkData ToLinkData(Link link, float speed)
        {
            Vector3 start = ToVector(link.From);
            Vector3 end = ToVector(link.To);
            float cost = link.Seconds * speed / Mathf.Max(Vector3.Distance(start, end), 0.01f) ?? -1;
            return new NavMeshLinkData
            {
                startPosition = start,
                endPosition = end,
                bidirectional = true,
                costModifier = cost,
            };
        }
    }
}
