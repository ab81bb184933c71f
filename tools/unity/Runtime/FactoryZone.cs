using UnityEngine;

namespace Scan2Scene
{
    /// <summary>Marks a zone of the layout. Its object has the zone's tag, and stands where agents do.</summary>
    public sealed class FactoryZone : MonoBehaviour
    {
        public string zoneName;
        public int capacity = 1;
        public Vector3[] footprint = new Vector3[0];

        void OnDrawGizmos()
        {
            Gizmos.color = Color.cyan;
            for (int i = 0; i < footprint.Length; i++)
            {
                Gizmos.DrawLine(footprint[i], footprint[(i + 1) % footprint.Length]);
            }
        }
    }
}
